/* A region that is one shared loop nest, and cannot tell who runs an iteration. Its loops can go
 * over a grid of any shape, so all that the folders here do is to choose that shape well:
 *
 *     normalise/   rewrites a copy of the nest, so that its spelling stops mattering
 *     describe/    finds its loops and accesses, and answers whether they alias or depend
 *     schedule/    lists the ways to run it, best first, each with what the launch must check
 *     generate/    writes the kernel for one of them */
#pragma once

#include "nest/describe/alias.h"

/* A load that was moved to the start of the kernel. */
typedef struct {
    IrExpr *load; /* As a description has it. */
    IrVariable *variable;
} HoistedLoad;

typedef struct {
    Kernel *kernel;
    IrBlock before;    /* Every thread of the grid runs it, on its own copies of the variables. */
    IrStmt *share;     /* The loops that go over the grid, outermost first. */
    IrExprList domain; /* Affine tests of their variables, which an iteration must all pass. */
    IrBlock after;     /* Reductions, and releases of the stack. */
    IrExpr *condition; /* Under which this does what the region does. */
    LIST(HoistedLoad) hoisted;

    /* Conditions, under which a program may rely on the order of iterations. */
    IrExpr *has_one_team, *has_one_thread;
    IrExpr *thread_request; /* What the launch finds for `num_threads`, or NULL. */
    bool has_teams, has_threads;
    bool has_inner_regions; /* Each team runs parallel regions, so this is no schedule as it is. */
} Nest;

/* find.c. Returns NULL, and says what is in the way, for any other region. The nest shares its
 * statements with the kernel. */
Nest *nest_find(Kernel *kernel, const char **obstacle);

/* The copy has variables of its own. */
Nest *nest_copy(const Nest *nest);
/* A nest with the same statements, whose share has no loop yet. */
Nest *nest_without_loops(const Nest *nest);
size_t nest_depth(const Nest *nest);
bool nest_is_scan(const Nest *nest);
IrBlock nest_code(const Nest *nest);
const Description *nest_describe(const Nest *nest);
const Loop *nest_loop(const Nest *nest, const Description *description, size_t index);
/* The launch's bound on the iterations of all its loops together, or NULL. */
IrExpr *nest_iterations(const Nest *nest, const Description *description);
/* Whether the access lies in a loop that is inside the nest's own. */
bool nest_is_inner(const Nest *nest, const Access *access);
/* OpenMP forbids that, but `i = n` is a common way to write `break`. */
bool nest_assigns_own_variable(const Nest *nest);
void nest_print(FILE *out, const Nest *nest);

/* Code for a sum of a description, in terms of the loops' variables; or NULL if it has an unknown.
 * `counters` may be NULL, and maps some counters to what is to stand for them. */
IrExpr *nest_number(const Nest *nest, const Description *description, Polynomial sum, IrType *type,
                    const Table *counters);
/* The same for what an access touches, with a subscript of that type. */
IrExpr *nest_place(const Nest *nest, const Description *description, const Access *access,
                   IrType *type, const Table *counters);
