compiler_sources += files(
  'calls.c',
  'captures.c',
  'extents.c',
  'maps.c',
  'plan.c',
  'symbols.c',
)
