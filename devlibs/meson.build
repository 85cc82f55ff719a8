# The compiler carries the text of every file in portable/, common/, opencl/, cuda/ and cpu/.
compiler_sources += custom_target(
  'devlibs',
  output: 'devlibs.c',
  depfile: 'devlibs.d',
  command: [find_program('embed.py'), '@OUTPUT@', '@DEPFILE@'],
)
