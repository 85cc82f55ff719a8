/* An inner loop that walks through memory or leaves the device idle, in an iteration that cannot be
 * taken apart, is spread over several threads that run the iteration together: some lanes of a
 * sub-group, or a whole team.
 *
 *     share (row)                          share (row), 8 lanes each
 *         for (k ...)               ->         for (k ..., 8 at a time) each lane computes its term
 *             sum += a[k] * x[at[k]];              the terms are added to sum, in their order
 *
 * Its iterations must be independent in memory, and pass nothing on in variables but totals. A sum
 * of real numbers keeps its order, unless a `reduction` clause or -ffast-math frees it. */
#include "nest/schedule/schedule.h"

#include "base/arena.h"
#include "ir/flow.h"
#include "nest/describe/dependence.h"

enum {
    SHORTEST_SPREAD = 16,
    FEW_LANES = 8,
    LONGEST_FOR_FEW = 256,
    LANE_GROUP = 128,
    MOST_POOLED_TOTALS = 3, /* Their terms fit in any GPU's team memory. */
    THREADS_A_UNIT = 2048
};

typedef struct {
    const Nest *nest;
    const Description *description;
    const Loop *innermost; /* Of the grid. */
    Table copies;          /* Of the reductions in its body. */
    SpreadLoopList loops;
    IrExpr *condition;
    bool has_ordered_total, has_selection;
    bool helps_any_grid; /* Otherwise it only adds threads. */
} Search;

static bool note_copy(IrStmt *stmt, void *copies)
{
    if (stmt->kind == IR_DECLARE && stmt->is_setup)
        table_put(copies, stmt->variable, stmt);
    return true;
}

typedef struct {
    const IrVariable *variable;
    IrBlock stmts;
} Folds;

static bool note_fold(IrStmt *stmt, void *context)
{
    Folds *folds = context;
    bool is_fold = ir_is_variable(reduction_fold(stmt).place, folds->variable);
    if (is_fold)
        LIST_PUSH(folds->stmts, stmt);
    return !is_fold;
}

static bool is_loop_around(const IrStmt *stmt, const void *inner)
{
    return (stmt->kind == IR_LOOP || stmt->kind == IR_CONSTRUCT) &&
           ir_holds_stmt(stmt->body, inner);
}

/* Returns false unless the loop only folds values into the variable. */
static bool add_total(const Search *search, SpreadLoop *spread, IrVariable *variable)
{
    IrBlock body = spread->loop->stmt->body;
    Folds folds = {.variable = variable};
    ir_walk_block(body, note_fold, &folds);
    FoldOperator op = folds.stmts.count ? reduction_fold(folds.stmts.items[0]).op : FOLD_NONE;
    if (op == FOLD_NONE || op == FOLD_AND || op == FOLD_OR ||
        !reduction_only_accumulates(body, variable, op))
        return false;
    /* Each thread has its own copy of the nest's reductions already. */
    if (reduction_of_variable(search->nest->after, variable))
        return true;
    bool is_free = variable->type->kind != IR_FLOAT || op == FOLD_MIN || op == FOLD_MAX ||
                   table_get(&search->copies, variable) || search->nest->kernel->reassociates;
    if (!is_free &&
        (folds.stmts.count > 1 || ir_any_stmt(body, is_loop_around, folds.stmts.items[0])))
        return false;
    LIST_PUSH(spread->totals, (Total){variable, op, is_free ? NULL : folds.stmts.items[0]});
    return true;
}

/* Whether neighbouring iterations of the loop are nearer in memory than those of the grid. */
static bool walks_across_grid(const Search *search, const Loop *loop)
{
    FOR_EACH (access, search->description->accesses)
        if (loop_contains(loop, (*access)->loop) && access_locality(*access, loop) &&
            access_locality(*access, search->innermost) < access_locality(*access, loop) &&
            value_depends_on(search->description, (*access)->address, search->innermost))
            return true;
    return false;
}

static bool is_short(const Loop *loop)
{
    return loop->most && loop->most->kind == IR_INTEGER_CONSTANT &&
           loop->most->integer < SHORTEST_SPREAD;
}

static void try_loop(Search *search, const Loop *loop)
{
    IrStmt *stmt = loop->stmt;
    if (!loop->counter || is_short(loop) || stmt->other.count ||
        (flow_exits(stmt->body) & EXIT_JUMP))
        return;
    SpreadLoop spread = {loop, .selection = reduction_selection(stmt->body)};
    Usage usage = usage_of_block(stmt->body);
    Table declared = declared_variables(stmt->body);
    if (spread.selection)
        FOR_EACH (variable, spread.selection->variables)
            table_put(&declared, *variable, *variable);
    FOR_EACH (variable, usage.writes)
        if (!table_get(&declared, *variable) && !add_total(search, &spread, *variable))
            return;
    IrExpr *is_free = dependence_free(search->description, loop,
                                      stmt->construct->is_concurrent ? stmt->body : (IrBlock){0});
    if (condition_fails(is_free))
        return;
    search->condition = condition_both(search->condition, is_free);
    FOR_EACH (total, spread.totals)
        search->has_ordered_total |= total->in_order != NULL;
    search->has_selection |= spread.selection != NULL;
    search->helps_any_grid |= stmt->construct->is_concurrent || walks_across_grid(search, loop);
    LIST_PUSH(search->loops, spread);
}

static bool is_in_spread(const Search *search, const Loop *inner)
{
    FOR_EACH (spread, search->loops)
        if (loop_contains(spread->loop, inner))
            return true;
    return false;
}

/* Every thread would go through any other loop for nothing. */
static bool leaves_long_loop(const Search *search)
{
    FOR_EACH (loop, search->description->loops) {
        bool is_used = *loop == search->innermost || !loop_contains(search->innermost, *loop) ||
                       is_short(*loop) || is_in_spread(search, *loop);
        FOR_EACH (spread, search->loops)
            is_used |= loop_contains(*loop, spread->loop);
        if (!is_used)
            return true;
    }
    return false;
}

static bool find_loops(Search *search)
{
    const Nest *nest = search->nest;
    Usage usage = usage_of_block(nest->share->body);
    if (usage.is_impure || usage.addressed.entries || nest->share->other.count ||
        usage_of_block(nest->before).is_impure ||
        dependence_in_variables(nest->share->body, nest->after) ||
        flow_has_entrance(nest->share->body))
        return false;
    ir_walk_block(nest->share->body, note_copy, &search->copies);
    FOR_EACH (loop, search->description->loops)
        if (*loop != search->innermost && loop_contains(search->innermost, *loop) &&
            !is_in_spread(search, *loop))
            try_loop(search, *loop);
    return search->loops.count && !leaves_long_loop(search);
}

/* NULL if the launch cannot know it. */
static IrExpr *longest_loop(const Search *search)
{
    IrExpr *longest = ir_integer(IR_LONG, 0);
    FOR_EACH (spread, search->loops)
        longest = longest && spread->loop->most ? number_max(longest, spread->loop->most) : NULL;
    return longest;
}

/* All lanes must reach each loop together, and can take only numbers and pointers from each other.
 */
static bool can_pool(const Search *search)
{
    IrBlock body = search->nest->share->body;
    size_t at_top = 0;
    FOR_EACH (stmt, body) {
        if (((*stmt)->kind == IR_DECLARE && !ir_is_scalar((*stmt)->variable->type)) ||
            !flow_is_straight(block_of(*stmt)))
            return false;
        FOR_EACH (spread, search->loops)
            at_top += spread->loop->stmt == *stmt;
    }
    size_t totals = 0;
    FOR_EACH (spread, search->loops) {
        if (usage_of_block(spread->loop->stmt->body).writes_memory)
            return false;
        totals += spread->totals.count;
        FOR_EACH (total, spread->totals)
            if (!total->in_order)
                return false;
    }
    return at_top == search->loops.count && totals && totals <= MOST_POOLED_TOTALS &&
           !search->has_selection && !search->nest->domain.count &&
           !search->nest->has_inner_regions;
}

/* Staged rows in which only a few threads compute are a way to keep the order of a sum. */
static bool comes_first(const Search *search, const Schedule *other)
{
    const Tiling *tiling = other->tiling;
    bool has_idle_threads =
        tiling && tiling->threads[AXIS_X] * tiling->threads[AXIS_Y] < tiling->team_size;
    return other->kind &&
           !(has_idle_threads && search->helps_any_grid && !search->has_ordered_total);
}

static void offer_spreading(Scheduling *scheduling, const Search *search, Spreading spreading,
                            IrExpr *benefit)
{
    unsigned lanes = spreading.is_pooled ? 1 : spreading.lanes;
    Schedule schedule = schedule_of_normal(scheduling, (Nest *)search->nest);
    schedule.kind = OMPICC_SCHEDULE_SPREAD;
    schedule.description = search->description;
    schedule.spreading = arena_copy(&spreading, sizeof spreading);
    schedule.condition = condition_both(schedule.condition, search->condition);
    FOR_EACH (spread, search->loops)
        if (schedule.spreading->longest)
            schedule.condition = condition_both(
                schedule.condition,
                alias_settle(search->description, alias_relies_on(spread->loop->count)));
    schedule.benefit = condition_both(schedule.benefit, benefit);
    if (!lanes) {
        schedule.form = OMPICC_FORM_TEAM;
    } else {
        /* Each group pays for the total of a reduction. */
        IrExpr *groups =
            QUOTE_EXPR("($1 + $2 - 1) / $2", nest_iterations(search->nest, search->description),
                       (int)(LANE_GROUP / lanes));
        schedule.group_size = LANE_GROUP;
        schedule.groups =
            number_min(groups, search->nest->after.count ? QUOTE_EXPR("ompicc_launch_units() * $1",
                                                                      THREADS_A_UNIT / LANE_GROUP)
                                                         : ir_int(INT32_MAX / 2 / LANE_GROUP));
    }
    size_t index = 0;
    while (comes_first(search, &scheduling->schedules.items[index]))
        index++;
    if (!condition_fails(schedule.condition) && !condition_fails(schedule.benefit))
        schedule_insert(scheduling, index, schedule);
}

static void offer(Scheduling *scheduling, const Search *search, unsigned lanes, IrExpr *benefit)
{
    offer_spreading(scheduling, search,
                    (Spreading){search->loops, lanes, longest_loop(search), false}, benefit);
}

/* The fewer the iterations of the grid, the more threads each gets. A region that has parallel
 * loops of its own gets its teams anyway, unless it takes the device to know how short they are. */
static void offer_all(Scheduling *scheduling, const Search *search, IrExpr *iterations)
{
    const Nest *nest = search->nest;
    int lanes = (int)nest->kernel->target->lanes, team = (int)nest->kernel->target->group_size;
    IrExpr *longest = longest_loop(search);
    IrExpr *fills_lanes =
        longest ? QUOTE_EXPR("$1 >= $2", longest, (int)SHORTEST_SPREAD) : ir_int(1);
    IrExpr *threads = QUOTE_EXPR("ompicc_launch_units() * $1", (int)THREADS_A_UNIT);
    if (!search->helps_any_grid) {
        for (int count = lanes;
             lanes > 1 && longest && !nest->has_inner_regions && count >= FEW_LANES; count /= 4)
            offer(scheduling, search, (unsigned)count,
                  QUOTE_EXPR("$1 >= $2 && $3 * $4 <= $5", longest, (int)LONGEST_FOR_FEW, iterations,
                             count, threads));
        return;
    }
    if (lanes > 1 && !longest && can_pool(search))
        offer_spreading(scheduling, search, (Spreading){search->loops, (unsigned)lanes, NULL, true},
                        QUOTE_EXPR("$1 * 2 >= $2", iterations, threads));
    if (lanes > 1 && !(nest->has_inner_regions && longest) &&
        (lanes > FEW_LANES || nest->has_inner_regions))
        offer(scheduling, search, FEW_LANES,
              condition_both(
                  longest ? QUOTE_EXPR("$1 && $2 <= $3", fills_lanes, longest, (int)LONGEST_FOR_FEW)
                          : fills_lanes,
                  QUOTE_EXPR("$1 * $2 * 2 >= $3", iterations, (int)FEW_LANES, threads)));
    if (nest->has_inner_regions)
        return;
    if (!search->has_ordered_total && !search->has_selection && !nest->after.count &&
        !nest->domain.count && longest)
        offer(scheduling, search, 0,
              lanes > 1 ? QUOTE_EXPR("$1 >= $2 && $3 * $4 * 2 < $5", longest, team, iterations,
                                     lanes, threads)
                        : QUOTE_EXPR("$1 >= $2", longest, team / 4));
    if (lanes > 1)
        offer(scheduling, search, (unsigned)lanes, fills_lanes);
}

void schedule_spread(Scheduling *scheduling)
{
    const Nest *normal = scheduling->normal;
    Nest *nest = order_move_loop(normal, order_fastest_loop(normal), nest_depth(normal) - 1);
    const Description *description = nest_describe(nest);
    Search search = {nest, description, nest_loop(nest, description, nest_depth(nest) - 1),
                     .condition = ir_int(1)};
    IrExpr *iterations = nest_iterations(nest, description);
    if (iterations && !nest_is_scan(nest) && find_loops(&search))
        offer_all(scheduling, &search, iterations);
}
