executable(
  'ompiconf',
  files('doctor.c', 'inventory.c', 'listing.c', 'main.c'),
  files(
    '../driver/files.c',
    '../driver/installation.c',
    '../driver/message.c',
    '../driver/process.c',
    '../driver/words.c',
  ),
  c_args: [
    '-DHEADER_DIR="@0@"'.format(header_dir),
    '-DLIBRARY_DIR="@0@"'.format(library_dir),
    '-DMODULE_DIR="@0@"'.format(module_dir),
  ],
  dependencies: [compiler_dep, dependency('dl')],
  install: true,
  install_dir: 'bin',
)
