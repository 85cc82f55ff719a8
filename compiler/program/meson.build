compiler_sources += files(
  'access.c',
  'binding.c',
  'graph.c',
  'join.c',
  'processor.c',
  'program.c',
  'records.c',
  'symbols.c',
)
