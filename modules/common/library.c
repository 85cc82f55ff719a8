/* Fills a table of function pointers from a shared library. */
#include "common/library.h"

#include "common/failure.h"

#include <dlfcn.h>
#include <string.h>

OmpiccStatus library_open(const char *path, const LibrarySymbol *symbols, size_t count,
                          size_t required)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return failure(OMPICC_UNSUPPORTED, "%s", dlerror());
    for (size_t i = 0; i < count; i++) {
        void *function = dlsym(library, symbols[i].name);
        if (!function && i < required)
            return failure(OMPICC_UNSUPPORTED, "the library is too old: it lacks %s",
                           symbols[i].name);
        memcpy(symbols[i].pointer, (const void *)&function, sizeof function);
    }
    return OMPICC_OK;
}
