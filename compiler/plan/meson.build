compiler_sources += files(
  'attachments.c',
  'calls.c',
  'captures.c',
  'evidence_pointer.c',
  'evidence_race.c',
  'evidence_store.c',
  'extents.c',
  'linked.c',
  'maps.c',
  'plan.c',
  'slips.c',
  'symbols.c',
)
