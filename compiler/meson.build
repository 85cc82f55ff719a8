# Each stage adds its files to `compiler_sources`.
foreach stage : [
  'base',
  'plan',
  'ast',
  'parse',
  'check',
  'openmp',
  'openacc',
  'planner',
  'warn',
  'splice',
  'ir',
  'lower',
  'summary',
  'program',
  'serial',
  'optimise',
  'legalise',
  'kernel',
  'nest',
  'backend',
  'print',
]
  subdir(stage)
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

subdir('backend/link')
subdir('cxx')
summary('offloaded', has_cxx ? 'yes' : 'no, for lack of Clang 19 or later', section: 'C++')
subdir('driver')
subdir('ompiconf')
