compiler_sources += files(
  'attachments.c',
  'calls.c',
  'captures.c',
  'evidence.c',
  'extents.c',
  'linked.c',
  'maps.c',
  'plan.c',
  'slips.c',
  'symbols.c',
)
