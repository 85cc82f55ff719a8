compiler_sources += files('host_code.c')
