/* The removal of a kernel's constructs: the serial and guarded forms, and the parts of which the
 * flat form is made. */
#pragma once

#include "ir/quote.h"
#include "kernel/kernel.h"

/* The caller sets the members up to `regular_shares`, and zeroes the rest. */
typedef struct {
    Kernel *kernel;
    bool knows_lengths;   /* The launch sizes the scratch memory for each reduction of an array. */
    Table regular_shares; /* Those whose counts the launch knows, for keys. */
    IrVariableList team_variables; /* They are to be put where a team's threads all see them. */
    IrVariableList subgroup_slots; /* The same, but unused when a team is one sub-group. */
    const IrStmt *one_pass;   /* The loop over teams that OMPICC_FACT_ONE_PASS is about, or NULL. */
    IrVariable *chunks_taken; /* The team's count for its dynamic and guided loops, or NULL. */
    Table team_reducers;      /* From each IR_REDUCE to what combines it over a team. */
    Table originals;          /* From an IR_REDUCE to the variable of reduce_read_original. */
    uint64_t scratch_bytes;   /* Of a team's scratch memory, so far. */
    size_t inlined_size;      /* Of the functions that were inlined for their constructs. */
} Expansion;

static inline bool has_fact(const Expansion *expansion, unsigned fact)
{
    return expansion->kernel->facts & fact;
}

static inline bool sees_geometry(const Kernel *kernel)
{
    return kernel->traits.flags & OMPICC_SEES_GEOMETRY;
}

/* The threads that meet a construct. */
typedef enum {
    THREADS_ONE,     /* One thread, which stays alone in a `parallel` region. */
    THREADS_INITIAL, /* A team's first thread, for which a `parallel` region wakes the others. */
    THREADS_TEAM,    /* The threads of the outermost `parallel` region. */
    THREADS_UNKNOWN, /* Alone or in parallel, as the per-thread globals will tell. */
} ThreadSetKind;

typedef struct {
    ThreadSetKind kind;
    IrExpr *thread, *size; /* Unsigned. */
} ThreadSet;

/* expansion.c */
/* Each team is one thread. */
void expand_serial(Expansion *expansion);
void expand_guarded(Expansion *expansion);
/* After the kernel's own body, in any form. */
void expand_callees(Expansion *expansion);

/* resolve.c: leaves only the constructs at which a team's threads must meet: the outermost
 * `parallel`, and `barrier`, `broadcast` and `reduce` in it; and reductions over teams. Their
 * functions are inlined. Each `parallel` is left with a variable for its number of threads. */
void resolve_block(Expansion *expansion, IrBlock *block, ThreadSetKind threads);

/* share.c: the loops that run a thread's part of an IR_SHARE. */
typedef struct {
    IrVariable *variable;
    IrExpr *count, *first, *step;
} Dimension;

Dimension share_dimension(const IrStmt *share, size_t index);
void share_add_dimension(IrStmt *share, Dimension dimension);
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
/* Of one loop at IR_LEVEL_NONE. Returns the IR_LOOP. */
IrStmt *share_expand_counted(const IrBuilder *out, const IrStmt *share);
void share_expand(Expansion *expansion, const IrBuilder *out, IrStmt *share, ThreadSet threads);

/* The iteration numbers from `first` up to `end`, in steps of `stride`. Code for them goes to
 * `out`. */
typedef struct {
    IrBuilder out;
    IrExpr *first, *end, *stride;
} Iterations;

/* ordered.c: a thread's part of a sequential loop. Each returns false if it does not suit the loop,
 * and else narrows `range`. Threads take one iteration, or one row, after the other. */
bool ordered_in_rounds(Kernel *kernel, IrStmt *share, ThreadSet threads, Iterations *range);
bool ordered_in_waves(const Kernel *kernel, const IrStmt *share, ThreadSet threads,
                      Iterations *range);

/* team.c: the guarded form, from a kernel that is resolved for THREADS_INITIAL. */
void team_expand(Expansion *expansion);

/* reduce.c */
/* Emits `into = into op from` for a scalar, and for each element of an array. */
void reduce_alone(const IrBuilder *out, const IrStmt *reduce, IrExpr *into, IrExpr *from);
/* Every thread of the team comes here, and the first `count` have a value. Thread 0 gets their
 * total in its private place, and so do the others for which `is_active` holds. */
void reduce_over_team(Expansion *expansion, const IrBuilder *out, const IrStmt *reduce,
                      IrExpr *count, IrExpr *is_active);
/* A value in a team's scratch memory that other teams read while the kernel runs. */
void scratch_publish(const Expansion *expansion, const IrBuilder *out, IrExpr *team, IrExpr *offset,
                     IrExpr *value);
IrExpr *scratch_fetch(const Expansion *expansion, const IrBuilder *out, IrExpr *team,
                      IrExpr *offset, IrType *type);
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
/* Declares the team's variables in the kernel. They may be private if a team is one thread. */
void team_memory_place(Expansion *expansion, bool is_private);
