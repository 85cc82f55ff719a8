/* A program is a private copy of all that one kernel reaches, in every file and in the device
 * library. The passes rewrite it in place; backend.c lists them in their order. */
#pragma once

#include "backend/backend.h"
#include "ir/quote.h"
#include "ir/walk.h"
#include "kernel/kernel.h"
#include "print/print.h"

typedef LIST(BackendUnit *) BackendUnitList;

/* A function as one of the source units has it. */
typedef struct {
    BackendUnit *unit;
    IrFunction *function;
} SourceFunction;

typedef LIST(SourceFunction) SourceFunctionList;

typedef struct {
    bool is_final; /* No more files will come, so what is undefined is an error. */
    bool has_software_doubles;
} LinkOptions;

typedef struct {
    IrUnit unit; /* First, so that its `library` can find the rest. */
    enum ompicc_dialect dialect;
    BackendUnitList sources; /* The kernel's own comes first. */
    LinkOptions link;
    bool needs_other_files, calls_pointers;
    IrFunctionList roots; /* The kernel's bodies, or the functions that a cpu file exports. */

    Table defined_functions, defined_globals; /* binding.c's. */
    Table copies;    /* From the key of a function or a global to its copy. */
    Table symbols;   /* From the copy of a global to its BackendSymbol. */
    Table may_stop;  /* The functions that can set the flag of stop.c. */
    bool stops_late; /* Functions that are joined from now on have missed stop_lower. */
} Program;

/* backend.c */
BackendCode backend_link(BackendUnitList units, IrFunction *kernel, enum ompicc_dialect dialect,
                         LinkOptions link);

/* binding.c */
void binding_prepare(Program *program);
/* The definition, or `source` itself if there is none. */
SourceFunction binding_function(const Program *program, SourceFunction source);
/* Names that are equal, and interned, where they mean one definition. */
const char *binding_function_key(SourceFunction definition);
const char *binding_global_key(const Program *program, BackendUnit *user, const IrGlobal *global);

/* join.c */
Program *program_new(BackendUnitList sources, enum ompicc_dialect dialect);
/* Copies the function, and all that it calls, unless that has been done. */
IrFunction *program_join(Program *program, SourceFunction source);
IrFunction *program_library(Program *program, const char *name);
/* Whether the call can reach a callee that was declared otherwise, and the call that does. */
bool call_fits(const IrStmt *call, const IrFunction *callee);
void call_emit(const IrBuilder *out, const IrStmt *call, IrFunction *callee);

/* program.c */
/* Drops what the roots do not reach, and puts callees before their callers. */
void program_prune(Program *program);
void program_walk_stmts(Program *program, IrStmtVisitor *visit, void *context);
void program_walk_exprs(Program *program, IrExprVisitor *visit, void *context);
void program_rewrite(Program *program, IrRewriter *rewrite, void *context);
/* The variables whose own address the function takes. */
Table variables_addressed(const IrFunction *function);

/* records.c: equal types of different files become one type. */
IrType *records_unify(IrType *type);

/* symbols.c */
SourceFunctionList symbols_address_taken(BackendUnit *unit);
/* Those that the unit defines for the cpu code of other files, and of its own pointers. */
SourceFunctionList symbols_exported(BackendUnit *unit);
const char *symbols_cpu_function(const char *symbol_name);
void symbols_add_library_global(BackendUnit *unit, const IrGlobal *global);

/* cpu.c */
void cpu_divert_when_checking(Program *program, IrFunction *function, IrFunction *twin);

/* graph.c: the call graph. */
IrFunctionList graph_post_order(IrFunctionList roots);
/* Copies functions that call only each other, so that the copies do. Fills in `copies`. */
IrFunctionList graph_copy(IrFunctionList functions, Table *copies);
/* From each function that can call itself to the IrFunctionList of those on its cycles. */
Table graph_cycles(const IrUnit *unit);
/* Adds to the set all functions that call one in it, however indirectly. */
void graph_mark_callers(const IrUnit *unit, Table *marked);

/* The passes, a file each. */
void indirect_lower(Program *program);
void constants_fold(Program *program);
void constants_embed(Program *program);
void narrow_doubles(Program *program);
void stop_waiters(Program *program);
void stop_lower(Program *program);
void stop_lower_late(Program *program, IrFunctionList functions);
IrGlobal *stop_flag(Program *program);
void recursion_guard(Program *program);
void recursion_lower(Program *program);
BackendSymbolList globals_lower(Program *program);
void context_lower(Program *program);
void context_clear(Program *program);
void padding_for_atomics(Program *program);
void legalise(Program *program);
IrVariableList team_memory_hoist(IrFunction *kernel);
/* Returns the space of the pointers that are kept in memory. */
IrSpace spaces_infer(Program *program);
void atomics_dispatch(Program *program);
void unroll_short_loops(Program *program);
void powers_reduce(Program *program);
void angles_pair(Program *program);
/* The traits that follow from the finished code. */
unsigned traits_find(Program *program);

/* access.c: what the kernel does with its captures. Bit n of a mask is about capture n. */
typedef struct {
    uint64_t used, written;
    uint64_t escaped; /* Stored in memory, or turned into a number. */
    /* Through a pointer whose origin is not known, which may be into any capture's block. */
    bool reads_anywhere, writes_anywhere;
    bool reaches_runtime; /* The heap, the stack, the output buffer or constant data. */
    bool synchronises;    /* By an atomic, a fence or a volatile access. */
} Access;

Access access_analyse(Program *program);
/* The captures that may be `restrict` under OMPICC_VARIANT_DISTINCT. */
uint64_t access_restrictable(const Access *access, bool communicates);
/* Those of `used` that gain by OMPICC_VARIANT_ALIGNED. */
uint64_t access_worth_aligning(const Kernel *kernel, uint64_t used);
