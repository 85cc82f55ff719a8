#include "image/library.h"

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

typedef struct {
    uintptr_t address;
    size_t bytes;
} Constants;

static int find_constants(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    Constants *constants = context;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        uintptr_t offset = constants->address - (object->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W) && offset < segment->p_memsz)
            constants->bytes = segment->p_memsz - offset;
    }
    return constants->bytes > 0;
}

size_t library_constant_bytes(const void *address)
{
    Constants constants = {.address = (uintptr_t)address};
    dl_iterate_phdr(find_constants, &constants);
    return constants.bytes;
}
