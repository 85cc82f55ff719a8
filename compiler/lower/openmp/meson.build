compiler_sources += files('atomic.c', 'directive.c', 'layout.c', 'loop.c', 'reduction.c', 'region.c', 'sharing.c')
