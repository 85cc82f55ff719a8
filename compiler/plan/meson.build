compiler_sources += files(
  'attachments.c',
  'calls.c',
  'captures.c',
  'evidence.c',
  'extents.c',
  'maps.c',
  'plan.c',
  'slips.c',
  'symbols.c',
)
