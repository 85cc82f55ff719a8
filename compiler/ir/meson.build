compiler_sources += files('builtin.c', 'copy.c', 'expr.c', 'quote.c', 'stmt.c', 'type.c', 'walk.c')
