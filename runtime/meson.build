runtime_sources = files(
  'build.c',
  'cache.c',
  'constructs.c',
  'device.c',
  'globals.c',
  'icv.c',
  'kernel.c',
  'launch.c',
  'lifetime.c',
  'linker.c',
  'list.c',
  'mapping.c',
  'memcpy.c',
  'module.c',
  'observe.c',
  'pool.c',
  'present.c',
  'process.c',
  'profile.c',
  'queue.c',
  'report.c',
  'routines.c',
  'services.c',
  'settings.c',
  'span.c',
  'support.c',
  'task.c',
  'task_copies.c',
  'task_host.c',
  'task_interop.c',
  'task_workers.c',
  'timeline.c',
  'transfer.c',
  'tree.c',
  'unit.c',
)

foreach name : ['geometry.c', 'output.c']
  if fs.exists(name)
    runtime_sources += files(name)
  endif
endforeach

cc.has_header('xxhash.h', required: true)

# It is never unloaded: vendors' threads and exit handlers outlive a library that is closed.
runtime_library = shared_library(
  'ompicc',
  runtime_sources,
  include_directories: runtime_include,
  dependencies: [dependency('threads'), dependency('dl')],
  gnu_symbol_visibility: 'hidden',
  link_args: ['-Wl,-z,nodelete'],
  override_options: ['b_lundef=false'],
  soversion: '1',
  install: true,
  install_dir: library_dir,
)

install_headers('include/ompicc/omp.h', install_dir: header_dir)
