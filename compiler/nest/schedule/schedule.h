/* A schedule says how a region goes over the device. It is plain data, from which the kernel, the
 * launch's shape and the remark are all made, so they cannot disagree. */
#pragma once

#include "nest/describe/reduction.h"
#include "nest/nest.h"

enum { AXIS_X, AXIS_Y, TILED_AXES };

/* Loads of one address that the team fetches together into its memory. */
typedef struct {
    AccessList loads;
    int axis;             /* The one that they move along, or -1. */
    bool runs_along_loop; /* Neighbours in memory are steps of the staged loop. */
    unsigned padding;     /* Elements after each row of the tile, against bank conflicts. */
} Stage;

/* The staged loop's body is `total += factors[AXIS_X] * factors[AXIS_Y]`. */
typedef struct {
    IrVariable *total;
    IrExpr *factors[TILED_AXES];
    IrVariableList operands; /* What stands in those for the load of each stage. */
} Product;

/* A group takes a tile of the two innermost loops, and a thread several of its iterations. */
typedef struct {
    const Description *description;
    unsigned threads[TILED_AXES], each[TILED_AXES];
    unsigned team_size;      /* Threads beyond those above only help to fetch. */
    unsigned run;            /* How many of a thread's iterations are neighbours. */
    bool unrolls;            /* The innermost uniform loops are short. */
    const Loop *staged_loop; /* Or NULL. */
    unsigned depth;          /* Its steps that are staged at a time. */
    LIST(Stage) stages;
    unsigned block[TILED_AXES]; /* On a CPU, the iterations that are in registers at a time. */
    const Product *product;     /* If not NULL, the threads stand as the matrix unit needs. */
} Tiling;

static inline unsigned tiling_width(const Tiling *tiling, int axis)
{
    return tiling->threads[axis] * tiling->each[axis];
}

static inline unsigned stage_width(const Tiling *tiling, const Stage *stage)
{
    return stage->axis < 0 ? 1 : tiling_width(tiling, stage->axis);
}

/* A variable that a spread loop folds values into. */
typedef struct {
    IrVariable *variable;
    FoldOperator op;
    IrStmt *in_order; /* The one statement that does, if the order of the terms must be kept. */
} Total;

typedef struct {
    const Loop *loop;
    LIST(Total) totals;
    const Selection *selection; /* Or NULL. */
} SpreadLoop;

typedef LIST(SpreadLoop) SpreadLoopList;

/* Several threads run an iteration together, and share its inner loops. */
typedef struct {
    SpreadLoopList loops;
    unsigned lanes;  /* Zero for a whole team. */
    IrExpr *longest; /* The launch's bound on the counts of those loops, or NULL. */
    bool is_pooled;  /* Instead, each lane has an iteration, and they pool the inner loops. */
} Spreading;

/* A team makes atomic additions to its own copies of the start of some arrays. */
typedef struct {
    LIST(AccessList) arrays; /* The additions to each. */
    uint64_t bytes;          /* For all the copies of one array. */
    unsigned replicas;
} Privatisation;

typedef struct {
    IrBlock reduces, input, output;
    bool is_exclusive;
} Scan;

typedef struct {
    enum ompicc_form form;
    Nest *nest;        /* For the flat form. Its last loop is along the grid's first axis. */
    IrExpr *condition; /* The launch checks that this is right, */
    IrExpr *benefit;   /* and guesses whether it is worth while. */
    bool is_normal;    /* Its nest comes from the normal form. */
    bool keeps_order;  /* A grid of one thread runs the iterations as they are written. */
    IrExpr *chunk;     /* If not NULL, a thread takes this many iterations at a time, in order. */
    unsigned
        repeats; /* If not zero, a thread of a large launch takes this many rows, or iterations. */

    enum ompicc_schedule kind; /* Says which of the next five is there. */
    const Tiling *tiling;
    const Spreading *spreading;
    const Scan *scan;
    const Access *counter; /* The atomic from which a team reserves all its slots at once. */
    const Privatisation *privatisation;
    const Description *description; /* Of the nest. Those five point into it. */

    unsigned group_size; /* If not zero, the grid has `groups` groups of this size. */
    IrExpr *groups;
    unsigned run; /* If not zero, a group takes a run of this many iterations for each thread. */
} Schedule;

/* The steps below fill this in, in their order. */
typedef struct {
    Kernel *kernel;
    const char *obstacle; /* What stands in the way of the flat form, at least for some launches. */
    Nest *written;        /* The region's nest, or NULL. */
    Nest *normal;         /* Its normal form; NULL where no schedule would be made from that. */
    bool is_split;        /* The normal form has taken the written loops apart. */
    bool is_joined;       /* It has joined loops over tiles with those inside the tiles. */
    IrVariableList lifted; /* Of the inner loops that have joined its grid. */
    IrExpr *lifting_pays;
    IrExpr *any_order;        /* The condition under which the normal form may run in any order. */
    LIST(Schedule) schedules; /* The first that applies is used. The last always does. */
} Scheduling;

void schedule_lift_loops(Scheduling *scheduling);
void schedule_list(Scheduling *scheduling);
void schedule_interchange(Scheduling *scheduling);
void schedule_repeat(Scheduling *scheduling);
void schedule_scan(Scheduling *scheduling);
void schedule_combine_atomics(Scheduling *scheduling);
void schedule_stage(Scheduling *scheduling);
void schedule_spread(Scheduling *scheduling);
void schedule_tile(Scheduling *scheduling);
void schedule_block(Scheduling *scheduling);

/* schedule.c */
/* A schedule of the normal form, or of a nest that was made from it. */
Schedule schedule_of_normal(const Scheduling *scheduling, Nest *nest);
void schedule_insert(Scheduling *scheduling, size_t index, Schedule schedule);
/* Lists it after those that were offered before, and ahead of the plain ones. */
void schedule_offer(Scheduling *scheduling, Schedule schedule);
void schedule_take_runs(Schedule *schedule, IrExpr *iterations, unsigned each);
/* NULL unless the statement is one of its loops. */
const SpreadLoop *spreading_loop(const Spreading *spreading, const IrStmt *stmt);

/* order.c */
/* The nest with the loop at `from` moved to `to`. */
Nest *order_move_loop(const Nest *nest, size_t from, size_t to);
/* The index of the loop that should go along the grid's first axis. */
size_t order_fastest_loop(const Nest *nest);

/* remark.c */
const char *schedule_text(const Scheduling *scheduling, const Schedule *schedule);
/* What else the user may like to know of the first schedule, and what they could change; or NULL.
 */
const char *schedule_footnote(const Scheduling *scheduling);
const char *schedule_advice(const Scheduling *scheduling);
void schedule_print(FILE *out, const Scheduling *scheduling);
