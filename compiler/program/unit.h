/* One file's device code, and the names by which images, the runtime and the linker know its
 * globals and functions. */
#pragma once

#include "ir/ir.h"
#include "ompicc/image.h"

/* A device global, or a function that the image names: see struct ompicc_symbol. */
typedef struct {
    const char *name; /* As symbols_name gives it, unless another library's. */
    const IrGlobal *global;
    const IrFunction *function;     /* Set if `global` is not. */
    const struct ProgramUnit *user; /* In a kernel's code: a unit that names it. */
} ProgramSymbol;

typedef LIST(ProgramSymbol) ProgramSymbolList;

/* The caller sets the first five members and zeroes the rest. */
typedef struct ProgramUnit {
    IrUnit *ir;
    const char *identity;        /* The image's. */
    unsigned flags;              /* enum ompicc_image_flag */
    bool omits_lines;            /* No #line back to the user's source. */
    const char *disabled_passes; /* Their names, each between commas. */
    ProgramSymbolList library_symbols;
    uint64_t library, needs; /* See struct ompicc_link_image. */
} ProgramUnit;

typedef LIST(ProgramUnit *) ProgramUnitList;

/* The image's symbols. Ask after generating the code, which may bring in the library's. */
ProgramSymbolList symbols_of_unit(const ProgramUnit *unit);
/* For relocations. One of `global` and `function` is NULL. The result is interned. */
const char *symbols_name(const ProgramUnit *unit, const IrGlobal *global,
                         const IrFunction *function);
/* ompicc_symbol.number */
uint64_t symbols_function_number(const ProgramUnit *unit, const IrFunction *function);
/* The external name whose address is ompicc_symbol.cpu. The cpu file defines it, as a hidden
 * `void *` or as a function, unless it is a function that the unit does not define. */
const char *symbols_cpu_name(const ProgramUnit *unit, const ProgramSymbol *symbol);
