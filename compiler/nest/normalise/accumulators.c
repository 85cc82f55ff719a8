/* A place in memory that inner loops keep adding to becomes a variable:
 *
 *     c[i * n + j] = 0;                       sum = 0;
 *     for (k ...)                      ->     for (k ...)
 *         c[i * n + j] += ...;                    sum += ...;
 *                                             c[i * n + j] = sum;
 *
 * It must be one place for the whole iteration, which is sure to store to it, and which reaches it
 * in no other way. */
#include "nest/normalise/normalise.h"

#include "ir/flow.h"

typedef struct {
    Nest *nest;
    const Description *description;
    const Loop *innermost; /* Of the nest's own. */
} Promotion;

/* The condition under which each iteration of the nest gets to the access. */
static IrExpr *is_reached(const Promotion *promotion, const Access *access)
{
    IrExpr *condition = ir_int(!access->is_conditional);
    for (const Loop *loop = access->loop; loop != promotion->innermost; loop = loop->outer) {
        IrExpr *count = loop->counter ? launch_value(promotion->description, &loop->count) : NULL;
        if (!count || loop->is_conditional)
            return ir_int(0);
        condition = condition_both(condition, QUOTE_EXPR("$1 > 0", count));
    }
    return condition;
}

static void replace_place(IrExpr **slot, void *variables)
{
    IrVariable *variable = table_get(variables, *slot);
    if (variable)
        *slot = ir_variable(variable);
}

static void keep_in_variable(Nest *nest, AccessList accesses, IrExpr *place)
{
    const IrVariable *base = place_base(place);
    IrVariable *variable = ir_new_variable(base ? base->name : "element", place->type);
    Table variables = {0};
    FOR_EACH (access, accesses)
        table_put(&variables, (*access)->place, variable);
    IrBlock *body = &nest->share->body, start = {0};
    ir_walk_exprs(*body, replace_place, &variables);

    IrBuilder out = {.block = &start, .at = accesses.items[0]->stmt->at};
    ir_emit(&out, IR_DECLARE)->variable = variable;
    if (flow_first_use(*body, variable) == FIRST_READS)
        QUOTE(&out, "$1 = $2;", variable, place);
    ir_prepend(body, start);
    out.block = body;
    QUOTE(&out, "$1 = $2;", place, variable);
}

static bool promote(const Promotion *promotion, const Access *store)
{
    const Description *description = promotion->description;
    FOR_EACH (loop, description->loops)
        if (*loop != promotion->innermost && loop_contains(promotion->innermost, *loop) &&
            value_varies_in(description, store->address, *loop))
            return false;
    IrExpr *place = nest_place(promotion->nest, description, store, IR_LONG, NULL);
    AccessList same = {0}, others = {0};
    IrExpr *is_stored = ir_int(0), *relied = ir_int(1);
    FOR_EACH (access, description->accesses) {
        if (!loop_contains(promotion->innermost, (*access)->loop))
            continue;
        bool is_same = access_is_same_place(store, *access);
        LIST_PUSH(*(is_same ? &same : &others), *access);
        if (is_same)
            relied = condition_both(relied, alias_relies_on((*access)->address));
        if (is_same && (*access)->writes)
            is_stored = condition_either(is_stored, is_reached(promotion, *access));
    }
    IrExpr *condition =
        alias_settle(description, condition_both(condition_both(is_stored, relied),
                                                 alias_never(description, same, others)));
    if (!place || condition_fails(condition))
        return false;
    promotion->nest->condition = condition_both(promotion->nest->condition, condition);
    keep_in_variable(promotion->nest, same, place);
    return true;
}

static bool promote_one(Nest *nest)
{
    const Description *description = nest_describe(nest);
    Promotion promotion = {nest, description, nest_loop(nest, description, nest_depth(nest) - 1)};
    FOR_EACH (next, description->accesses) {
        const Access *access = *next;
        if (access->writes && access->place && ir_is_scalar(access->place->type) &&
            nest_is_inner(nest, access) && promote(&promotion, access))
            return true;
    }
    return false;
}

void normalise_accumulators(Nest *nest)
{
    enum { MOST_PROMOTED = 16 };
    if (!flow_is_straight(nest->share->body) || usage_of_stmt(nest->share).is_impure ||
        nest->share->other.count)
        return;
    for (int count = 0; count < MOST_PROMOTED && promote_one(nest);)
        count++;
}
