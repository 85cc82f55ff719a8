compiler_sources += files(
  'atomics.c',
  'context.c',
  'globals.c',
  'indirect.c',
  'padding.c',
  'recursion.c',
  'soft_double.c',
  'spaces.c',
  'spelling.c',
  'stop.c',
  'team_memory.c',
)
