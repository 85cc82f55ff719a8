compiler_sources += files(
  'attachments.c',
  'calls.c',
  'captures.c',
  'extents.c',
  'linked.c',
  'maps.c',
  'members.c',
  'paths.c',
  'plan.c',
  'symbols.c',
  'unchanged.c',
)
