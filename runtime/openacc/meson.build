runtime_sources += files('async.c', 'data.c', 'devices.c', 'memory.c', 'pointers.c', 'wording.c')

install_headers('../include/ompicc/openacc.h', install_dir: header_dir)
