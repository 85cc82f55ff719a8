compiler_sources += files('constant.c', 'expr.c', 'type.c', 'type_spelling.c', 'walk.c')
