compiler_sources += files(
  'angles.c',
  'constants.c',
  'doubles.c',
  'powers.c',
  'unroll.c',
)
