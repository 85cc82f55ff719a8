compiler_sources += files(
  'arena.c',
  'diagnostic.c',
  'exhaustion.c',
  'library.c',
  'list.c',
  'source_file.c',
  'suggest.c',
  'table.c',
  'text.c',
  'utf8.c',
)
