compiler_sources += files(
  'pointers.c',
  'references.c',
  'slots.c',
)
