/* Loops that were tiled by hand, for a CPU's cache, are joined again, so that they can be tiled for
 * the device:
 *
 *     for (it = 0; it < n; it += size)                for (i = 0; i < n; i++)
 *         for (jt ...)                          ->        for (jt ...)
 *             for (i = it; i < min(it + size, n); i++)        ...
 *
 * What stands between the two loops may only compute variables. Where the inner loop moves out of
 * others, or into the grid, the joined one must be free of dependences. That is asked when all have
 * been joined, as only then do the subscripts have plain ranges. */
#include "nest/normalise/normalise.h"

#include "ir/flow.h"
#include "ir/simplify.h"
#include "nest/describe/dependence.h"

typedef struct {
    const Loop *tiles, *points;
    Polynomial first, count; /* Of the joined loop. */
    IrExpr *condition;
    Table of_tile; /* The variables that are computed from that of the loop over tiles. */
} Pair;

/* Ranges --------------------------------------------------------------------------------------- */

/* Right modulo 2^32, which is enough for numbers that the launch finds to be within an `int`. */
static Polynomial sum_of(IrExpr *expr)
{
    IrExpr *const *operands = expr->operands.items;
    if (expr->kind == IR_CAST && expr->type->size >= 4 && ir_is_integer(operands[0]->type))
        return sum_of(operands[0]);
    if (expr->kind != IR_BINARY ||
        (expr->op != IR_ADD && expr->op != IR_SUBTRACT && expr->op != IR_MULTIPLY))
        return polynomial_factor(expr);
    return (expr->op == IR_ADD ? polynomial_add
            : expr->op == IR_SUBTRACT
                ? polynomial_subtract
                : polynomial_multiply)(sum_of(operands[0]), sum_of(operands[1]));
}

static bool is_minimum(const IrExpr *expr)
{
    const IrExpr *test = expr->kind == IR_SELECT ? expr->operands.items[0] : NULL;
    if (!test || test->kind != IR_BINARY || test->op < IR_LESS || test->op > IR_GREATER_EQUAL)
        return false;
    bool is_less = test->op <= IR_LESS_EQUAL;
    return ir_same_expr(test->operands.items[!is_less], expr->operands.items[1]) &&
           ir_same_expr(test->operands.items[is_less], expr->operands.items[2]);
}

/* For a count that is the lesser of `size` and something else, finds the latter. */
static bool find_clip(Polynomial count, Polynomial size, Polynomial *clip)
{
    FOR_EACH (term, count) {
        if (term->coefficient != 1 || term->factors.count != 1 ||
            !is_minimum(term->factors.items[0]))
            continue;
        Polynomial rest = polynomial_subtract(count, polynomial_of_term(*term));
        IrExpr *const *arms = term->factors.items[0]->operands.items + 1;
        for (int side = 0; side < 2; side++) {
            *clip = polynomial_add(rest, sum_of(arms[!side]));
            if (polynomial_equal(polynomial_add(rest, sum_of(arms[side])), size))
                return true;
        }
    }
    return false;
}

static bool find_range(const Description *description, Pair *pair)
{
    const Loop *tiles = pair->tiles, *points = pair->points;
    Polynomial size, count = loop_unclamped_count(points), clip;
    if (!launch_value(description, &tiles->count) || points->first.base ||
        !condition_holds(condition_both(points->first.assumes, points->count.assumes)) ||
        !polynomial_equal(points->step.sum, polynomial_constant(1)) ||
        !polynomial_split(points->first.sum, tiles->counter, &size, &pair->first) || !size.count)
        return false;
    Polynomial whole = polynomial_multiply(size, tiles->count.sum);
    pair->count = whole;
    if (!polynomial_equal(count, size)) {
        if (!find_clip(count, size, &clip))
            return false;
        pair->count = polynomial_add(clip, polynomial_subtract(points->first.sum, pair->first));
    }
    IrExpr *condition = QUOTE_EXPR(
        "$1 > 0 && $1 <= $5 && $2 >= 0 && $2 + $3 <= $5 && $4 <= $3 && $4 > $3 - $1",
        polynomial_expr(size, IR_LONG), polynomial_expr(pair->first, IR_LONG),
        polynomial_expr(whole, IR_LONG), polynomial_expr(pair->count, IR_LONG), (int)INT32_MAX);
    if (!is_known_at_launch(description, condition))
        return false;
    pair->condition = alias_settle(description, condition);
    return !condition_fails(pair->condition);
}

/* What stands between -------------------------------------------------------------------------- */

static bool reads_any(const Usage *usage, const Table *variables)
{
    FOR_EACH (variable, usage->reads)
        if (table_get(variables, *variable))
            return true;
    return false;
}

static bool is_of_tile(const Pair *pair, const IrStmt *stmt)
{
    return stmt->kind == IR_ASSIGN && stmt->target->kind == IR_VARIABLE &&
           table_get(&pair->of_tile, stmt->target->variable);
}

/* Whether the block can run for each point and not for each tile. The bounds of the tile go. */
static bool can_repeat(Pair *pair, IrBlock block, const Table *declared, const Usage *of_points)
{
    FOR_EACH (next, block) {
        IrStmt *stmt = *next, own = *stmt;
        if (stmt == pair->points->stmt || stmt->kind == IR_DECLARE)
            continue;
        own.body = (IrBlock){0};
        Usage usage = usage_of_stmt(&own);
        if (stmt->kind == IR_ASSIGN && stmt->target->kind == IR_VARIABLE) {
            IrVariable *variable = stmt->target->variable;
            if (usage.is_impure || usage.reads_memory || usage.addressed.entries ||
                !table_get(declared, variable) || table_get(&of_points->written, variable))
                return false;
            FOR_EACH (read, usage.reads)
                if (table_get(&of_points->written, *read))
                    return false;
            if (reads_any(&usage, &pair->of_tile))
                table_put(&pair->of_tile, variable, variable);
        } else if (!is_construct(stmt, IR_SHARE) ||
                   !ir_holds_stmt(stmt->body, pair->points->stmt) || stmt->other.count ||
                   usage.reads_memory || reads_any(&usage, &pair->of_tile) ||
                   !can_repeat(pair, stmt->body, declared, of_points)) {
            return false;
        }
    }
    return true;
}

static bool is_separable(Pair *pair)
{
    const IrStmt *tiles = pair->tiles->stmt, *points = pair->points->stmt;
    Table declared = declared_variables(tiles->body);
    Usage inside = usage_of_block(points->body), whole = usage_of_block(tiles->body);
    table_put(&pair->of_tile, pair->tiles->variable, pair->tiles->variable);
    if (tiles == points || tiles->other.count || points->other.count || whole.addressed.entries ||
        (flow_exits(points->body) & ~(unsigned)EXIT_CONTINUE) ||
        table_get(&whole.written, pair->tiles->variable))
        return false;
    Table own = declared_variables(points->body);
    FOR_EACH (variable, inside.writes)
        if (table_get(&declared, *variable) && !table_get(&own, *variable) &&
            flow_first_use(points->body, *variable) == FIRST_READS)
            return false;
    /* The second time finds what the loops between carry round. */
    for (int time = 0; time < 2; time++)
        if (!can_repeat(pair, tiles->body, &declared, &inside))
            return false;
    return !reads_any(&inside, &pair->of_tile);
}

/* Joining -------------------------------------------------------------------------------------- */

static void open_points(const Pair *pair, IrUnit *unit, IrBlock *block)
{
    IrBlock old = *block;
    *block = (IrBlock){0};
    FOR_EACH (stmt, old) {
        if (*stmt == pair->points->stmt) {
            flow_emit_iteration(&(IrBuilder){unit, block, (*stmt)->at}, (*stmt)->body);
        } else if (!is_of_tile(pair, *stmt)) {
            open_points(pair, unit, &(*stmt)->body);
            LIST_PUSH(*block, *stmt);
        }
    }
}

static void join(Nest *nest, const Description *description, const Pair *pair)
{
    IrStmt *share = pair->tiles->stmt, old = *share;
    IrConstruct construct = *share->construct;
    IrVariable *variable = pair->points->variable;
    Dimension joined = {
        variable,
        QUOTE_EXPR("ompicc_max(0, $1)", nest_number(nest, description, pair->count, IR_LONG, NULL)),
        nest_number(nest, description, pair->first, variable->type, NULL), ir_int(1)};
    old.construct = &construct;
    share->arguments = (IrExprList){0};
    share->construct->variables = (IrVariableList){0};
    share->construct->is_concurrent = false;
    for (size_t i = 0; i < construct.variables.count; i++)
        share_add_dimension(share, construct.variables.items[i] == pair->tiles->variable
                                       ? joined
                                       : share_dimension(&old, i));
    open_points(pair, nest->kernel->unit, &share->body);
    simplify_open_blocks(&share->body);
    nest->condition = condition_both(nest->condition, pair->condition);
}

static bool keeps_order(const Nest *nest, const Pair *pair)
{
    return pair->tiles->stmt != nest->share && pair->points->outer == pair->tiles;
}

/* A loop that adds to one place would fail the dependence test, and take the others with it. */
static bool moves_all_stores(const Description *description, const Loop *loop)
{
    FOR_EACH (access, description->accesses)
        if ((*access)->writes && loop_contains(loop, (*access)->loop) &&
            !value_depends_on(description, (*access)->address, loop))
            return false;
    return true;
}

/* `reordered` gets the joined loop's variable if that needs the dependence test. */
static bool join_one(Nest *nest, IrVariableList *reordered)
{
    const Description *description = nest_describe(nest);
    FOR_EACH (points, description->loops)
        for (const Loop *tiles = (*points)->outer; tiles; tiles = tiles->outer) {
            Pair pair = {tiles, *points, .condition = NULL};
            if (!tiles->counter || !(*points)->counter || !find_range(description, &pair) ||
                !is_separable(&pair))
                continue;
            if (!keeps_order(nest, &pair)) {
                if (!moves_all_stores(description, *points) ||
                    dependence_in_variables((*points)->stmt->body, nest->after))
                    continue;
                LIST_PUSH(*reordered, (*points)->variable);
            }
            join(nest, description, &pair);
            return true;
        }
    return false;
}

/* `if (end > n) end = n;` is a minimum too. */
static bool select_clamp(const IrBuilder *out, IrStmt *stmt, void *unused)
{
    (void)unused;
    const IrStmt *assign = stmt->kind == IR_IF && stmt->body.count == 1 && !stmt->other.count
                               ? stmt->body.items[0]
                               : NULL;
    if (!assign || assign->kind != IR_ASSIGN || assign->target->kind != IR_VARIABLE ||
        !ir_is_integer(assign->target->type))
        return false;
    IrExpr *select = QUOTE_EXPR("$1 ? $2 : $3", stmt->value, assign->value, assign->target);
    if (is_minimum(select))
        ir_assign(out, assign->target, select);
    return is_minimum(select);
}

bool normalise_joined_tiles(Nest *nest)
{
    if (nest_is_scan(nest) || !contains_construct(nest->share->body, IR_SHARE))
        return false;
    Nest *joined = nest_copy(nest);
    ir_rewrite_block(nest->kernel->unit, &joined->share->body, select_clamp, NULL);
    IrVariableList reordered = {0};
    bool has_changed = false;
    while (join_one(joined, &reordered))
        has_changed = true;
    if (!has_changed)
        return false;
    simplify_dead_variables(&joined->share->body);
    const Description *description = nest_describe(joined);
    FOR_EACH (variable, reordered) {
        const Loop *loop = description_loop(description, *variable);
        joined->condition = condition_both(
            joined->condition, loop ? dependence_free(description, loop, (IrBlock){0}) : ir_int(0));
    }
    if (!condition_fails(joined->condition))
        *nest = *joined;
    return !condition_fails(joined->condition);
}
