compiler_sources += files('atomic.c', 'detach.c', 'directive.c', 'loop.c', 'reduction.c', 'region.c', 'sharing.c')
