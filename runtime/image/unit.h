/* The images that are registered, each with what it has on each device. */
#pragma once

#include "device/queue.h"
#include "image/library.h"
#include "ompicc/summary.h"

typedef struct ompicc_symbol Symbol;
typedef struct Kernel Kernel;

typedef struct {
    OmpiccAddress storage;  /* one allocation for all the variables that the unit defines */
    bool storage_is_shared; /* it holds a common variable, and so outlives the unit */
    bool is_initialised;
    uint64_t *values; /* of each symbol */
    Kernel *kernels;
} UnitOnDevice;

typedef struct ompicc_unit {
    const struct ompicc_image *image;
    Library library;
    const Symbol **by_name; /* made by the first search */
    UnitOnDevice *on[MOST_DEVICES];
} Unit;

typedef LIST(Unit *) UnitList;

/* Changes whenever an image comes or goes. */
unsigned units_generation(void);

/* In the order of registration. No image is unregistered until the list is unlocked. */
const UnitList *units_lock(void);
void units_unlock(void);

/* Takes the unit off the list, which is locked. */
void unit_withdraw(const Unit *unit);
void unit_free(Unit *unit);

/* Whether the linker found in the library anything that the unit uses. */
bool unit_needs(const Unit *unit, Library library);

/* NULL if the image does not mention it. The units are locked. */
const Symbol *unit_symbol_named(Unit *unit, const char *name);

/* The user's name for a symbol, which the caller frees. */
char *unit_symbol_text(const Symbol *symbol);

/* Whether the host's linker has chosen another definition than this weak one. */
bool unit_symbol_is_replaced(const Symbol *symbol);
