/* A loop that was collapsed by hand is taken apart again:
 *
 *     for (at = 0; at < n * m; at++)           for (at_high = 0; at_high < n; at_high++)
 *         i = at / m, j = at % m;       ->         for (at_low = 0; at_low < m; at_low++)
 *                                                      i = at_high, j = at_low;
 *
 * The launch checks that the divisor is positive and divides the count. */
#include "nest/normalise/normalise.h"

#include "base/arena.h"

enum { MOST_ROUNDS = 16 };

/* A division of `divisor * quotient + counter`, for the counter of one of the nest's loops. */
typedef struct {
    const Nest *nest;
    const Description *description;
    IrExpr **slot;
    Polynomial divisor, quotient;
    size_t loop;
} Division;

static bool counts_plainly(const Description *description, const Loop *loop)
{
    return !loop->first.base && !loop->first.sum.count &&
           polynomial_equal(loop->step.sum, polynomial_constant(1)) &&
           launch_value(description, &loop->count);
}

/* `i % 2` is about something else, and rows that short would fit no grid. */
static bool is_worth_taking_apart(const Loop *loop, Polynomial divisor)
{
    enum { SHORTEST_ROW = 16 };
    int64_t width = 0;
    Polynomial rows;
    if (polynomial_is_constant(divisor, &width) && width < SHORTEST_ROW)
        return false;
    Polynomial count = loop_unclamped_count(loop);
    bool is_one_number = count.count == 1 && count.items[0].factors.count == 1;
    return polynomial_divide(count, divisor, &rows) || is_one_number;
}

static void find_division(IrExpr **slot, void *context)
{
    Division *division = context;
    const Description *description = division->description;
    const IrExpr *expr = *slot;
    if (division->slot || expr->kind != IR_BINARY || !ir_is_integer(expr->type) ||
        (expr->op != IR_DIVIDE && expr->op != IR_REMAINDER))
        return;
    const Value *dividend = description_value(description, expr->operands.items[0]);
    const Value *divisor = description_value(description, expr->operands.items[1]);
    if (!dividend || !condition_holds(dividend->assumes) || !launch_value(description, divisor))
        return;
    for (size_t i = 0; i < nest_depth(division->nest) && !division->slot; i++) {
        const Loop *loop = nest_loop(division->nest, description, i);
        Polynomial rest =
            polynomial_subtract(dividend->sum, polynomial_factor(ir_variable(loop->counter)));
        if (counts_plainly(description, loop) && !polynomial_mentions(rest, loop->counter) &&
            polynomial_divide(rest, divisor->sum, &division->quotient) &&
            range_of(description, division->quotient).low &&
            nest_number(division->nest, description, division->quotient, IR_LONG, NULL) &&
            range_of(description, dividend->sum).low && is_worth_taking_apart(loop, divisor->sum)) {
            division->slot = slot;
            division->divisor = divisor->sum;
            division->loop = i;
        }
    }
}

static void require(Nest *nest, const Description *description, IrExpr *condition)
{
    nest->condition = condition_both(nest->condition, alias_settle(description, condition));
}

/* The counter is below the divisor, so it is the remainder. */
static void resolve(Nest *nest, const Division *division, const Loop *loop)
{
    const Description *description = division->description;
    IrType *type = (*division->slot)->type;
    const Value *dividend = description_value(description, (*division->slot)->operands.items[0]);
    Range range = range_of(description, dividend->sum);
    int64_t most = type->size < sizeof(int64_t) ? INT32_MAX : INT64_MAX;
    require(nest, description,
            QUOTE_EXPR("$1 >= 0 && $2 <= $3", range_of(description, division->quotient).low,
                       range.high, most));
    *division->slot = (*division->slot)->op == IR_DIVIDE
                          ? nest_number(nest, description, division->quotient, type, NULL)
                          : ir_cast(type, ir_variable(loop->variable));
}

static Dimension plain_dimension(const Loop *loop, const char *role, IrExpr *count)
{
    IrType *type = loop->variable->type;
    return (Dimension){ir_new_variable(arena_format("%s_%s", loop->variable->name, role), type),
                       QUOTE_EXPR("ompicc_max(0, $1)", count), ir_integer(type, 0), ir_int(1)};
}

static void split(Nest *nest, const Division *division, const Loop *loop)
{
    const Description *description = division->description;
    Polynomial count = loop_unclamped_count(loop), rows;
    IrExpr *total = polynomial_expr(count, IR_LONG),
           *width = polynomial_expr(division->divisor, IR_LONG);
    require(nest, description, QUOTE_EXPR("$2 > 0 && $1 % $2 == 0", total, width));
    if (!polynomial_divide(count, division->divisor, &rows))
        rows = polynomial_factor(QUOTE_EXPR("$1 / $2", total, width));
    Dimension high =
        plain_dimension(loop, "high", nest_number(nest, description, rows, IR_LONG, NULL));
    Dimension low = plain_dimension(
        loop, "low", nest_number(nest, description, division->divisor, IR_LONG, NULL));

    Nest *parts = nest_without_loops(nest);
    for (size_t i = 0; i < nest_depth(nest); i++) {
        share_add_dimension(parts->share,
                            i == division->loop ? high : share_dimension(nest->share, i));
        if (i == division->loop)
            share_add_dimension(parts->share, low);
    }
    IrBlock definition = {0};
    IrBuilder out = {.block = &definition, .at = nest->share->at};
    ir_emit(&out, IR_DECLARE)->variable = loop->variable;
    QUOTE(&out, "$1 = $2 * $3 + $4;", loop->variable, high.variable,
          nest_number(nest, description, division->divisor, loop->variable->type, NULL),
          low.variable);
    ir_prepend(&parts->share->body, definition);
    *nest = *parts;
}

bool normalise_divided_counters(Nest *nest)
{
    size_t depth = nest_depth(nest);
    /* Only inner loops gain by it. */
    if (nest->share->other.count || !contains_construct(nest->share->body, IR_SHARE))
        return false;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        Division division = {nest, nest_describe(nest), .slot = NULL};
        ir_walk_exprs(nest->share->body, find_division, &division);
        if (!division.slot)
            break;
        const Loop *loop = nest_loop(nest, division.description, division.loop);
        bool is_below = polynomial_equal(loop_unclamped_count(loop), division.divisor);
        (is_below ? resolve : split)(nest, &division, loop);
    }
    return nest_depth(nest) != depth;
}
