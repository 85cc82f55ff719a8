compiler_sources += files(
  'expansion.c',
  'grid.c',
  'header.c',
  'predicate.c',
  'reach.c',
  'reduce.c',
  'reduce_grid.c',
  'resolve.c',
  'share.c',
  'survey.c',
  'team.c',
  'team_memory.c',
)
