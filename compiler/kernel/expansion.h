/* What the files of this folder share while they expand one kernel. */
#pragma once

#include "ir/quote.h"
#include "kernel/facts.h"
#include "kernel/kernel.h"

typedef struct {
    Kernel *kernel; /* NULL for the functions that the cpu module's other files call. */
    IrUnit *unit;
    ReachCache reach;
    bool sees_geometry;
    bool knows_lengths;            /* See shape_knows_lengths. */
    IrVariableList team_variables; /* They are to be put where a team's threads all see them. */
    IrVariableList warp_slots;     /* The same, but unused when a team is one warp. */
    const IrStmt
        *one_pass;        /* The loop over teams that OMPICC_VARIANT_ONE_PASS is about, or NULL. */
    Table regular_shares; /* Those whose counts the host knows. */
    Table totalers;       /* From each IR_REDUCE to what totals it over a team. */
    Table originals;      /* From an IR_REDUCE to the variable of reduce_read_original. */
    uint64_t scratch_bytes; /* Of a team's scratch memory, so far. */
    size_t inlined_size;    /* Of the functions that were inlined for their constructs. */
} Expansion;

/* Who runs a piece of code. */
typedef enum {
    CREW_ALONE,    /* One thread, which stays alone in a `parallel` region. */
    CREW_LEADER,   /* A team's first thread, for which a `parallel` region wakes the others. */
    CREW_PARALLEL, /* The threads of the outermost `parallel` region. */
    CREW_UNKNOWN,  /* Alone or in parallel, as the per-thread globals will tell. */
} CrewKind;

typedef struct {
    CrewKind kind;
    IrExpr *thread, *size; /* Unsigned. */
} Crew;

/* kernel.c: whether it calls into another file or through a pointer, as the cpu module may. */
bool kernel_calls_unseen_code(const IrUnit *unit);

/* resolve.c: leaves only the constructs at which a team's threads must meet: the outermost
 * `parallel`, and `barrier`, `broadcast` and `reduce` in it; and reductions over teams. Their
 * functions are inlined. Each `parallel` is left with a variable for its number of threads. */
void resolve_block(Expansion *expansion, IrBlock *block, CrewKind crew);

/* inline.c */
void inline_call(const IrBuilder *out, const IrStmt *call);
/* Those of the user's functions that are short, for an analysis that does not follow calls. */
void inline_small_calls(IrUnit *unit, IrBlock *block);

/* share.c: the loops that run a thread's part of an IR_SHARE. */
typedef struct {
    IrVariable *variable;
    IrExpr *count, *first, *step;
} Dimension;

Dimension share_dimension(const IrStmt *share, size_t index);
/* A copy of the nest's description with its fastest loop innermost, as the flat form runs it. */
IrStmt *share_interchanged(const IrStmt *share);
/* The value of the loop's variable in an iteration. */
IrExpr *dimension_value(Dimension dimension, IrExpr *iteration);
/* Emits `for (; counter < end; counter += stride)` around `body` and `tail`, with the variable
 * stepping alongside, which is the form that vectorisers understand. */
IrStmt *dimension_loop(const IrBuilder *out, Dimension dimension, IrVariable *counter, IrExpr *end,
                       IrExpr *stride);
/* Declares the variables of the outermost `depth` loops in `scope`, and sets them to their values
 * in the iteration of that `number`. */
void share_locate(const IrBuilder *scope, const IrBuilder *out, const IrStmt *share, size_t depth,
                  IrVariable *number);
void share_expand(const Expansion *expansion, const IrBuilder *out, IrStmt *share, Crew crew);

/* flat.c: gives the kernel the flat form and returns NULL, or says what forbids that. */
const char *flat_expand(Expansion *expansion);

/* team.c: the guarded form, from a kernel that is resolved for CREW_LEADER. */
void team_expand(Expansion *expansion);

/* reduce.c */
/* Emits `into = into op from` for a scalar, and for each element of an array. */
void reduce_alone(const IrBuilder *out, const IrStmt *reduce, IrExpr *into, IrExpr *from);
/* Every thread of the team comes here, and the first `count` have a value. Thread 0 gets their
 * total in its private place, and so do the others for which `is_active` holds. */
void reduce_over_team(Expansion *expansion, const IrBuilder *out, const IrStmt *reduce,
                      IrExpr *count, IrExpr *is_active);
/* Optional, at the start of a kernel: fetches the original of a reduction over the grid, which may
 * be far away in the host's memory, while the loop runs. */
void reduce_read_original(Expansion *expansion, const IrBuilder *out, const IrStmt *reduce);
/* Every thread of the grid comes here last, with its team's totals in thread 0. */
void reduce_over_grid(Expansion *expansion, const IrBuilder *out, IrBlock reduces);
/* Every thread of the team comes here; those for which `takes` holds get thread 0's value. */
void team_broadcast(Expansion *expansion, const IrBuilder *out, IrExpr *place, IrExpr *takes);

/* team_memory.c */
IrVariable *team_variable(Expansion *expansion, const char *name, IrType *type);
/* Returns the offset of new room in each team's scratch memory. */
uint64_t team_scratch_reserve(Expansion *expansion, uint64_t size, uint64_t alignment);
/* A pointer to a `type` in the scratch memory of a team. */
IrExpr *team_scratch_address(const Expansion *expansion, IrType *type, IrExpr *team,
                             IrExpr *offset);
/* Declares the team's variables in `function`, and forgets them. */
void team_memory_place(Expansion *expansion, IrFunction *function, bool is_solo);

/* shape.c: whether the host can compute what the kernel will find for `expr`. */
bool shape_knows_exactly(const IrFunction *kernel, IrExpr *expr);
/* The same for the counts of a loop nest. */
bool shape_knows_counts(const IrFunction *kernel, const IrStmt *share);
/* Whether it can size the scratch memory for every reduction of an array. */
bool shape_knows_lengths(const IrFunction *kernel);
