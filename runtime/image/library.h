/* The executable or shared library that holds an image. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uintptr_t begin, end;
    unsigned position; /* in the order in which the loader searches */
} Library;

/* Takes the loader's lock. */
Library library_of(const void *address);

/* How many bytes from `address` on are constant data of the program or a library: zero for any
 * other memory. Takes the loader's lock. */
size_t library_constant_bytes(const void *address);

static inline bool library_holds(Library library, const volatile void *address)
{
    return library.begin <= (uintptr_t)address && (uintptr_t)address < library.end;
}
