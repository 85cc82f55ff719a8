#include "base/shadowed.h"

#include "base/support.h"

#include <dlfcn.h>

WEAK int omp_get_level(void);

static Shadowed routines;

/* The library may come after the runtime or before it. */
static void *find(const char *name)
{
    void *later = dlsym(RTLD_NEXT, name);
    return later ? later : dlsym(RTLD_DEFAULT, name);
}

__attribute__((constructor)) static void find_routines(void)
{
    if (!omp_get_level)
        return;
    routines.get_default_device = (int (*)(void))find("omp_get_default_device");
    routines.set_default_device = (void (*)(int))find("omp_set_default_device");
    routines.pause_resource_all = (int (*)(int))find("omp_pause_resource_all");
}

const Shadowed *shadowed(void)
{
    return &routines;
}
