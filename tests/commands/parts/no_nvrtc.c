/* Preloaded, this makes a machine look like a compute node that has no CUDA toolkit. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>

void *dlopen(const char *path, int mode)
{
    void *(*real)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");
    return real(path && strstr(path, "libnvrtc") ? "/absent/libnvrtc.so" : path, mode);
}
