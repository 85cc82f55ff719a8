compiler_sources += files('facts.c', 'flat.c', 'header.c', 'inline.c', 'kernel.c', 'predicate.c', 'reduce.c', 'resolve.c', 'shape.c', 'share.c', 'team.c', 'team_memory.c')
