project(
  'ompicc',
  'c',
  version: '1.0.0',
  meson_version: '>=1.0.1',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release', 'libdir=lib'],
)

cc = meson.get_compiler('c')
python = find_program('python3')
fs = import('fs')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DOMPICC_VERSION="@0@"'.format(meson.project_version()),
  language: 'c',
)

# The installed parts find each other by these relative paths, so that a prefix can be moved.
library_dir = 'lib'
module_dir = 'lib/ompicc'
helper_dir = 'libexec/ompicc'
header_dir = 'include/ompicc'

runtime_include = include_directories('runtime/include')
compiler_include = include_directories('compiler')

compiler_sources = []

foreach folder : ['devlibs', 'runtime', 'modules', 'compiler', 'selftest', 'packaging', 'tests']
  subdir(folder)
endforeach
