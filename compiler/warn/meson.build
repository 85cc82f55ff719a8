compiler_sources += files(
  'data_race.c',
  'lost_store.c',
  'unmapped_pointer.c',
  'warn.c',
)
