#!/bin/bash
# A long kernel build shows its progress on a terminal, and wipes it; elsewhere it says nothing.
needs_module cuda
needs script
cat >slow.c <<'END'
#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

/* Makes the vendor's compiler slow to start. */
void *dlopen(const char *path, int mode)
{
    void *library = ((void *(*)(const char *, int))dlsym(RTLD_NEXT, "dlopen"))(path, mode);
    if (library && path && strstr(path, "libnvrtc"))
        sleep(2);
    return library;
}
END
cc -shared -fPIC slow.c -o slow.so
cp "$HERE/parts/sum.c" .
build='LD_PRELOAD=./slow.so ompicc --devs=cuda --devopt --arch=sm_80 --devopt -j1 -c sum.c'
shown=$(script --quiet --return --command "$build" /dev/null)
contains "$shown" $'\rompicc: sum.c: building kernels, 1 of 6\r'
contains "$shown" $'6 of 6\r\e[K'
same "$(eval "$build" 2>&1)" ''
