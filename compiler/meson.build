# Each stage adds its files to `compiler_sources`.
has_every_stage = true
foreach stage : [
  'base',
  'ast',
  'parse',
  'check',
  'openmp',
  'plan',
  'splice',
  'ir',
  'lower',
  'kernel',
  'backend',
  'print',
]
  if fs.exists(stage / 'meson.build')
    subdir(stage)
  else
    has_every_stage = false
  endif
endforeach

compiler_library = static_library(
  'compiler',
  compiler_sources,
  include_directories: [compiler_include, runtime_include],
)

compiler_dep = declare_dependency(
  link_with: compiler_library,
  include_directories: [compiler_include, runtime_include],
  dependencies: cc.find_library('m'),
)

foreach program : ['backend/link', 'link', 'driver', 'ompiconf']
  if fs.exists(program / 'meson.build') and (has_every_stage or program != 'driver')
    subdir(program)
  endif
endforeach
