/* A team is usually a group of the grid. For a launch with many small teams it is a sub-group, or
 * one thread. Until this pass, code asks for its team's number and size and meets at its barrier
 * without knowing which; here those become the grid's own, and what the launch's facts fix becomes
 * a constant. */
#include "kernel/expansion.h"

static IrExpr *number(unsigned value)
{
    return ir_integer(IR_UINT, value);
}

static bool is_alone_in_group(const Kernel *kernel)
{
    return (kernel->facts & OMPICC_FACT_ONE_THREAD) && !(kernel->facts & OMPICC_FACT_THREAD_TEAMS);
}

static int group_axes(const Kernel *kernel)
{
    if (is_alone_in_group(kernel))
        return 0;
    if (kernel->facts & OMPICC_FACT_SUBGROUP_TEAMS)
        return 2;
    return kernel->target->is_native ? 1 : (int)kernel->traits.dimensions;
}

/* A position along the first `axes` axes as one number. */
static IrExpr *linear(const char *step, int axes)
{
    IrExpr *position = number(0);
    while (axes-- > 0)
        position = QUOTE_EXPR(step, position, axes);
    return position;
}

static IrExpr *volume(const char *step, int axes)
{
    IrExpr *product = number(1);
    for (int axis = 0; axis < axes; axis++)
        product = QUOTE_EXPR(step, product, axis);
    return product;
}

static IrExpr *team_id(const Kernel *kernel)
{
    if (kernel->facts & (OMPICC_FACT_THREAD_TEAMS | OMPICC_FACT_SUBGROUP_TEAMS))
        return QUOTE_EXPR("ompicc_group_id(0) * ompicc_local_size($1) + ompicc_local_id($1)",
                          group_axes(kernel) - 1);
    return linear("$1 * ompicc_group_count($2) + ompicc_group_id($2)",
                  (int)kernel->traits.dimensions);
}

static IrExpr *team_count(const Kernel *kernel)
{
    if (kernel->facts & (OMPICC_FACT_THREAD_TEAMS | OMPICC_FACT_SUBGROUP_TEAMS))
        return QUOTE_EXPR("ompicc_group_count(0) * ompicc_local_size($1)", group_axes(kernel) - 1);
    return volume("$1 * ompicc_group_count($2)", (int)kernel->traits.dimensions);
}

static IrExpr *team_thread(const Kernel *kernel)
{
    if (kernel->facts & OMPICC_FACT_ONE_THREAD)
        return number(0);
    return linear("$1 * ompicc_local_size($2) + ompicc_local_id($2)",
                  kernel->facts & OMPICC_FACT_SUBGROUP_TEAMS ? 1 : group_axes(kernel));
}

static IrExpr *team_size(const Kernel *kernel)
{
    if (kernel->facts & OMPICC_FACT_ONE_THREAD)
        return number(1);
    if (kernel->facts & OMPICC_FACT_SUBGROUP_TEAMS)
        return number(kernel->target->lanes);
    if (kernel->traits.group_size)
        return number(kernel->traits.group_size);
    if (kernel->facts & OMPICC_FACT_FULL_GROUP)
        return number(kernel->target->group_size);
    return volume("$1 * ompicc_local_size($2)", group_axes(kernel));
}

static void lower_question(IrExpr **slot, void *context)
{
    const Kernel *kernel = context;
    if ((*slot)->kind != IR_PURE_CALL)
        return;
    IrBuiltin builtin = (*slot)->builtin;
    if (builtin == IR_BUILTIN_ompicc_team_id)
        *slot = team_id(kernel);
    else if (builtin == IR_BUILTIN_ompicc_team_count)
        *slot = team_count(kernel);
    else if (builtin == IR_BUILTIN_ompicc_team_thread)
        *slot = team_thread(kernel);
    else if (builtin == IR_BUILTIN_ompicc_team_size)
        *slot = team_size(kernel);
    else if ((builtin == IR_BUILTIN_ompicc_local_id || builtin == IR_BUILTIN_ompicc_local_size) &&
             is_alone_in_group(kernel))
        *slot = number(builtin == IR_BUILTIN_ompicc_local_size);
}

static bool lower_stmt(const IrBuilder *out, IrStmt *stmt, void *context)
{
    const Kernel *kernel = context;
    ir_walk_own_exprs(stmt, lower_question, context);
    if (stmt->kind != IR_EFFECT || stmt->builtin != IR_BUILTIN_ompicc_team_barrier)
        return false;
    if (!(kernel->facts & OMPICC_FACT_ONE_THREAD))
        QUOTE(out, kernel->facts & OMPICC_FACT_SUBGROUP_TEAMS ? "ompicc_subgroup_barrier();"
                                                              : "ompicc_group_barrier();");
    return true;
}

void kernel_lower_teams(const Kernel *kernel)
{
    FOR_EACH (function, kernel->unit->functions)
        ir_rewrite_block(kernel->unit, &(*function)->body, lower_stmt, (void *)kernel);
}
