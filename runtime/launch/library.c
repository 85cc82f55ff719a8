#include "launch/library.h"

#include "base/support.h"

#include <link.h>

typedef struct {
    const void *address;
    Library library;
} Search;

static int examine(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    Search *search = context;
    Library *library = &search->library;
    *library = (Library){UINTPTR_MAX, 0, library->position + 1};
    for (int i = 0; i < object->dlpi_phnum; i++) {
        uintptr_t begin = object->dlpi_addr + object->dlpi_phdr[i].p_vaddr;
        if (object->dlpi_phdr[i].p_type == PT_LOAD) {
            library->begin = lesser(library->begin, begin);
            library->end = greater(library->end, begin + object->dlpi_phdr[i].p_memsz);
        }
    }
    return library_holds(*library, search->address);
}

Library library_of(const void *address)
{
    Search search = {.address = address};
    dl_iterate_phdr(examine, &search);
    return search.library;
}
