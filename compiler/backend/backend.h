/* From a lowered unit to the device code that an image carries. Nothing here changes the unit. */
#pragma once

#include "base/table.h"
#include "ir/ir.h"
#include "ompicc/image.h"

/* A device global, or a function that the image names: see struct ompicc_symbol. */
typedef struct {
    const char *name; /* As backend_symbol_name gives it, unless another library's. */
    const IrGlobal *global;
    const IrFunction *function;     /* Set if `global` is not. */
    const struct BackendUnit *user; /* In a kernel's code: a unit that names it. */
} BackendSymbol;

typedef LIST(BackendSymbol) BackendSymbolList;

/* One file's device code. The caller sets the first four members and zeroes the rest. */
typedef struct BackendUnit {
    IrUnit *ir;
    const char *identity; /* The image's. */
    unsigned flags;       /* enum ompicc_image_flag */
    bool omits_lines;     /* No #line back to the user's source. */
    BackendSymbolList library_symbols;
    uint64_t library, needs; /* See struct ompicc_link_image. */
} BackendUnit;

typedef struct {
    struct ompicc_traits traits;
    const char *remark; /* For -Rpass. */
    /* On a GPU. If it needs other files, the text is for people alone: the image gets no source. */
    const char *source;
    bool needs_other_files;
    BackendSymbolList symbols; /* In the order of OMPICC_WORD_SYMBOLS. Empty on the cpu module. */
    /* On the cpu module, the hidden external name of its ompicc_cpu_entry. */
    const char *entry;
} BackendCode;

/* `kernel` is one of the unit's functions, and its name is that of the entry in the source. */
BackendCode backend_gpu_kernel(BackendUnit *unit, IrFunction *kernel, enum ompicc_dialect dialect);

typedef struct {
    /* A C file of its own, which includes nothing. Compile it with backend_cpu_options. */
    const char *source;
    Table codes; /* From each kernel's IrFunction to its BackendCode. */
} BackendCpuFile;

BackendCpuFile backend_cpu_file(BackendUnit *unit);
/* Options for gcc or clang that go after the user's -O, -g and -m; the last is NULL. */
const char *const *backend_cpu_options(const BackendUnit *unit);

/* Defines `static void NAME(...)`, an ompicc_shape_function, for text that has seen image.h. */
const char *backend_shape_function(const IrFunction *kernel, const char *name);

/* The image's symbols. Ask after generating the code, which may bring in the library's. */
BackendSymbolList backend_symbols(const BackendUnit *unit);
/* For relocations. One of `global` and `function` is NULL. The result is interned. */
const char *backend_symbol_name(const BackendUnit *unit, const IrGlobal *global,
                                const IrFunction *function);
/* ompicc_symbol.number */
uint64_t backend_function_number(const BackendUnit *unit, const IrFunction *function);
/* The external name whose address is ompicc_symbol.cpu. The cpu file defines it, as a hidden
 * `void *` or as a function, unless it is a function that the unit does not define. */
const char *backend_cpu_name(const BackendUnit *unit, const BackendSymbol *symbol);

/* ompicc_image.ir */
const void *backend_serialise(const BackendUnit *source, size_t *size);
