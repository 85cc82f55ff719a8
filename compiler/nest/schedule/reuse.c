#include "nest/schedule/reuse.h"

#include "ir/flow.h"
#include "nest/describe/dependence.h"

unsigned reuse_moves(const Reuse *reuse, const Access *access)
{
    unsigned moves = 0;
    for (int axis = 0; axis < TILED_AXES; axis++)
        if (reuse->axes[axis] &&
            value_depends_on(reuse->description, access->address, reuse->axes[axis]))
            moves |= axis == AXIS_X ? ALONG_X : ALONG_Y;
    return moves;
}

IrExpr *reuse_count(const Reuse *reuse, int axis)
{
    return reuse->axes[axis] ? reuse->axes[axis]->most : ir_integer(IR_LONG, 1);
}

IrExpr *tiling_groups(const Nest *nest, const Tiling *tiling)
{
    IrExpr *groups = ir_integer(IR_LONG, 1);
    for (size_t i = 0; i < nest_depth(nest); i++) {
        size_t axis = nest_depth(nest) - 1 - i;
        int covered = axis < TILED_AXES ? (int)tiling_width(tiling, (int)axis) : 1;
        groups = QUOTE_EXPR("$1 * (($2 + $3) / $4)", groups,
                            nest_loop(nest, tiling->description, i)->most, covered - 1, covered);
    }
    return groups;
}

Schedule tiling_schedule(const Scheduling *scheduling, const Reuse *reuse, const Tiling *tiling)
{
    Schedule schedule = schedule_of_normal(scheduling, reuse->nest);
    schedule.kind = OMPICC_SCHEDULE_TILED;
    schedule.tiling = tiling;
    schedule.description = reuse->description;
    schedule.group_size = tiling->team_size;
    schedule.groups = tiling_groups(reuse->nest, tiling);
    return schedule;
}

/* Iterations that run in step each need their own copy of all that they write, and must not wait
 * for each other. */
static bool can_run_in_step(const Nest *nest)
{
    IrBlock body = nest->share->body;
    Usage usage = usage_of_block(body), before = usage_of_block(nest->before);
    Table declared = declared_variables(body);
    FOR_EACH (variable, usage.reads)
        if (table_get(&usage.addressed, *variable) && !table_get(&declared, *variable))
            return false;
    return !nest_is_scan(nest) && !nest->after.count && !nest->share->other.count &&
           flow_is_straight(body) && !usage.is_impure && !before.is_impure &&
           !before.addressed.entries && !dependence_in_variables(body, nest->after);
}

/* The loop along which most of the inner loads that move along the first axis stay put. */
static size_t second_loop(const Nest *nest)
{
    const Description *description = nest_describe(nest);
    const Loop *fastest = nest_loop(nest, description, nest_depth(nest) - 1);
    size_t second = 0, best = 0;
    for (size_t i = 0; i + 1 < nest_depth(nest); i++) {
        size_t score = 0;
        FOR_EACH (access, description->accesses)
            score +=
                nest_is_inner(nest, *access) &&
                value_depends_on(description, (*access)->address, fastest) &&
                !value_depends_on(description, (*access)->address, nest_loop(nest, description, i));
        if (score >= best) {
            best = score;
            second = i;
        }
    }
    return second;
}

static void note_loads(Reuse *reuse, IrStmt *stmt)
{
    reuse->size += stmt->kind == IR_DECLARE ? 0 : block_size(block_of(stmt));
    FOR_EACH (access, reuse->description->accesses)
        if (!(*access)->writes && ir_holds_stmt(block_of(stmt), (*access)->stmt))
            LIST_PUSH(reuse->loads, *access);
}

static bool is_kept_in_loop(IrBlock block, const IrVariable *variable)
{
    FOR_EACH (stmt, block) {
        Usage usage = usage_of_stmt(*stmt);
        if (((*stmt)->body.count || (*stmt)->other.count) && usage_mentions(&usage, variable))
            return true;
    }
    return false;
}

static void measure(Reuse *reuse, IrBlock block, bool in_loop)
{
    FOR_EACH (next, block) {
        IrStmt *stmt = *next;
        if (variance_is_uniform(&reuse->variance, stmt)) {
            measure(reuse, stmt->body, in_loop || stmt->kind != IR_IF);
            measure(reuse, stmt->other, in_loop);
        } else if (in_loop) {
            note_loads(reuse, stmt);
        } else if (stmt->kind == IR_DECLARE && stmt->variable->type->kind != IR_POINTER) {
            unsigned varies = variance_of_variable(&reuse->variance, stmt->variable) & ALONG_BOTH;
            bool is_own = varies == (reuse->axes[AXIS_Y] ? ALONG_BOTH : ALONG_X);
            IrBlock rest = {next + 1, (size_t)(block.items + block.count - next - 1), 0};
            reuse->live_bytes +=
                is_own && is_kept_in_loop(rest, stmt->variable) ? stmt->variable->type->size : 0;
        }
    }
}

bool reuse_find(const Scheduling *scheduling, Reuse *reuse)
{
    Nest *nest = scheduling->normal;
    size_t depth = nest_depth(nest);
    if (!can_run_in_step(nest) || condition_fails(scheduling->any_order))
        return false;
    nest = order_move_loop(nest, order_fastest_loop(nest), depth - 1);
    if (depth > 2)
        nest = order_move_loop(nest, second_loop(nest), depth - 2);
    *reuse = (Reuse){.nest = nest, .description = nest_describe(nest)};
    for (size_t i = 0; i < depth; i++) {
        const Loop *loop = nest_loop(nest, reuse->description, i);
        if (!loop->most || !ir_is_integer(loop->variable->type))
            return false;
        if (depth - 1 - i < TILED_AXES) {
            reuse->axes[depth - 1 - i] = loop;
            variance_add(&reuse->variance, loop->variable, i + 1 == depth ? ALONG_X : ALONG_Y);
        }
    }
    variance_spread(&reuse->variance, nest->share->body);
    measure(reuse, nest->share->body, false);
    return reuse->loads.count;
}
