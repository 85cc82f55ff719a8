compiler_sources += files(
  'backend.c',
  'cpu.c',
  'passes.c',
  'traits.c',
)
