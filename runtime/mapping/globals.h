/* Device globals: their storage, initial values and place in the present table. */
#pragma once

#include "image/unit.h"

/* The units are locked for these. Loading does what has not been done on the queue's device. */
void globals_load(Queue *queue, const UnitList *units);
void globals_unload(Device *device, Unit *unit);

typedef struct {
    Unit *unit;
    const Symbol *symbol; /* NULL if there is none */
} Definition;

/* What a name means in `user`. */
Definition globals_definition(const UnitList *units, Unit *user, const char *name);

/* What a kernel's table holds for one symbol. */
typedef struct {
    uint64_t value;
    const Symbol *link; /* if set, the value changes: ask globals_link_address at each launch */
} SymbolValue;

/* As `user` sees it. Stops the program if nothing defines it. */
SymbolValue globals_resolve(Queue *queue, const UnitList *units, Unit *user, const char *name);

/* Defines a variable of the device library, unless the device has it. */
void globals_define_common(Queue *queue, const Symbol *symbol);

/* Where a `declare target link` variable is now, or 0 if it is not mapped. */
OmpiccAddress globals_link_address(Device *device, const Symbol *symbol);

/* Code on the cpu module reaches link variables through pointers, which this brings up to date. */
void globals_refresh_cpu_links(Device *device);

/* For `struct ompicc_state`. */
typedef struct {
    OmpiccAddress address;
    size_t count;
} IndirectTable;
IndirectTable globals_indirect_table(Device *device);
