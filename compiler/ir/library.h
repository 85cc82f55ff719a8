/* What passes need to know of the device library's functions, beyond their code. */
#pragma once

#include "ir/ir.h"

typedef enum {
    LIBRARY_ALLOCATES_STACK = 1 << 0, /* As many bytes as its first argument says. */
    LIBRARY_RELEASES_STACK = 1 << 1,
    LIBRARY_MANAGES_STACK = 1 << 2, /* It touches no state but the calling thread's. */
    LIBRARY_USES_HEAP = 1 << 3,
    LIBRARY_USES_OUTPUT = 1 << 4,
    LIBRARY_COUNTS_DEVICES = 1 << 5,
    LIBRARY_UPDATES_WHOLE_WORD = 1 << 6, /* An atomic on less than a word. */
} LibraryProperty;

/* Takes NULL, and the user's functions, which have no property. */
bool library_has(const IrFunction *function, LibraryProperty property);
bool library_is_called(const IrStmt *stmt, LibraryProperty property);
/* Whether any function of the unit has it. */
bool library_is_used(const IrUnit *unit, LibraryProperty property);
