/* Device copies of the string literals that the host stores in globals. They cannot change, so they
 * need no map, and they last, as a kernel may keep a pointer to one. The present table is locked.
 */
#pragma once

#include "device/queue.h"
#include "image/library.h"

/* An object, or a function of size zero, that both sides have. */
typedef struct {
    uintptr_t host;
    OmpiccAddress address;
    size_t size;
} Counterpart;

/* The copy that holds the string at `text`. Its size is zero if that is not constant. */
Counterpart literals_copy(Queue *queue, uintptr_t text);
/* When a library is closed. */
void literals_forget(Device *device, Library library);
