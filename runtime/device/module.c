#include "device/module.h"

#include "base/support.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct {
    const OmpiccModule *table;
    const char *failure;
} modules[OMPICC_DIALECT_COUNT];

static char *library_folder;

const char *module_name(enum ompicc_dialect dialect)
{
    return ompicc_target_row(dialect)->name;
}

/* The path may be relative, so it is resolved before the program can change its directory. */
__attribute__((constructor)) static void find_library_folder(void)
{
    Dl_info library;
    if (dladdr(&library_folder, &library))
        library_folder = realpath(library.dli_fname, NULL);
    if (library_folder)
        *strrchr(library_folder, '/') = '\0';
}

const char *module_library_folder(void)
{
    return library_folder ? library_folder : "/nonexistent";
}

/* Returns why it cannot be used, or NULL. */
static const char *open_module(const char *path, const OmpiccModule **table)
{
    if (access(path, F_OK) != 0)
        return allocate_text("the module is not installed (%s)", path);
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    const OmpiccModule *found = library ? dlsym(library, OMPICC_MODULE_SYMBOL) : NULL;
    if (!found)
        return allocate_text("%s", dlerror());
    if (found->format != OMPICC_FORMAT)
        return allocate_text("%s belongs to another version of ompicc", path);
    *table = found;
    return NULL;
}

EXPORT const OmpiccModule *ompicc_load_module(enum ompicc_dialect dialect, const char **why)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!modules[dialect].table && !modules[dialect].failure) {
        char *path =
            allocate_text("%s/ompicc/%s.so", module_library_folder(), module_name(dialect));
        modules[dialect].failure = open_module(path, &modules[dialect].table);
        free(path);
    }
    pthread_mutex_unlock(&lock);
    *why = modules[dialect].failure;
    return modules[dialect].table;
}

Target module_target(const OmpiccModule *module, const OmpiccDeviceFacts *facts)
{
    return (Target){module, facts, ompicc_target_row(facts->target)};
}

unsigned module_misses(const Target *target, unsigned traits)
{
    unsigned needs = OMPICC_LACKS_RESIDENCY | OMPICC_LACKS_RECORD_COPIES |
                     (traits & OMPICC_USES_DOUBLE ? OMPICC_LACKS_DOUBLES : 0) |
                     (traits & OMPICC_USES_ATOMIC64 ? OMPICC_LACKS_LONG_ATOMICS : 0) |
                     (traits & OMPICC_USES_FENCE ? OMPICC_LACKS_FENCE : 0);
    return needs & target->facts->lacks;
}
