/* `for (k ...) c[i * n + j] += ...` keeps its sum in a variable, and stores it once. The vendors'
 * compilers do this for one iteration, but not for several lanes, whose places might overlap. */
#include "kernel/flat.h"
#include "kernel/predicate.h"

/* How some code mentions a pointer. */
typedef struct {
    const IrVariable *pointer;
    const IrExpr *place;
    size_t mentions, accesses, addresses, at_place;
} Census;

static void count_mention(IrExpr **slot, void *context)
{
    Census *census = context;
    const IrExpr *expr = *slot;
    census->mentions += expr->kind == IR_VARIABLE && expr->variable == census->pointer;
    census->accesses +=
        ir_is_scalar(expr->type) && place_base(expr) == census->pointer && !expr->is_volatile;
    census->addresses += expr->kind == IR_ADDRESS && ir_is_scalar(expr->operands.items[0]->type) &&
                         place_base(expr->operands.items[0]) == census->pointer;
    census->at_place += ir_same_expr(expr, census->place);
}

static Census take_census(IrBlock block, const IrExpr *place)
{
    Census census = {place_base(place), place, 0, 0, 0, 0};
    ir_walk_exprs(block, count_mention, &census);
    return census;
}

typedef struct {
    const IrFunction *kernel;
    IrBlock everything; /* A copy of the kernel's code, before any change. */
    Usage body;
} Promotion;

/* Whether the block behind a capture is reached through it alone, and by no derived pointer. */
static bool is_only_way_in(const Promotion *promotion, const IrExpr *place)
{
    Census census = take_census(promotion->everything, place);
    FOR_EACH (parameter, promotion->kernel->parameters)
        if (*parameter == census.pointer)
            return census.mentions == census.accesses && !census.addresses;
    return false;
}

static bool can_promote(const Promotion *promotion, IrStmt *loop, IrExpr *place)
{
    if (!ir_is_scalar(place->type) || !place_base(place) || !is_only_way_in(promotion, place))
        return false;
    Census census = take_census(block_of(loop), place);
    Usage address = usage_of_expr(ir_address(ir_copy_expr(place))), in_loop = usage_of_stmt(loop);
    FOR_EACH (variable, address.reads)
        if (table_get(&in_loop.written, *variable) ||
            table_get(&promotion->body.addressed, *variable))
            return false;
    return census.mentions == census.at_place && !address.reads_memory && !address.is_impure;
}

typedef struct {
    const IrExpr *place;
    IrVariable *variable;
} Replacement;

static void replace_place(IrExpr **slot, void *context)
{
    const Replacement *replacement = context;
    if (ir_same_expr(*slot, replacement->place))
        *slot = ir_variable(replacement->variable);
}

/* Only a place that every round stores to, so that no store is added to the program. */
static bool promote_in_loop(const IrBuilder *out, IrStmt *loop, void *promotion)
{
    if (loop->kind != IR_LOOP || !loop->value || loop->loop.tests_after ||
        predicate_is_left_early(loop->body))
        return false;
    IrBlock loads = {0}, stores = {0};
    IrBuilder before = ir_into(out, &loads), after = ir_into(out, &stores);
    IrExpr *runs = ir_copy_expr(loop->value);
    FOR_EACH (stmt, loop->body) {
        if ((*stmt)->kind != IR_ASSIGN || !can_promote(promotion, loop, (*stmt)->target))
            continue;
        IrExpr *place = ir_copy_expr((*stmt)->target);
        Replacement replacement = {
            place, ir_define(&before, place_base(place)->name, ir_copy_expr(place))};
        ir_walk_exprs(block_of(loop), replace_place, &replacement);
        QUOTE(&after, "$1 = $2;", place, replacement.variable);
    }
    IrBlock rounds = block_of(loop);
    if (loads.count)
        QUOTE(out, "if ($1) { $2 $3 $4 }", runs, &loads, &rounds, &stores);
    return loads.count;
}

void promote_accumulators(const Expansion *expansion, const Flat *flat, IrBlock *body)
{
    const Kernel *kernel = expansion->kernel;
    if (!(kernel->traits.variants & OMPICC_VARIANT_DISTINCT) ||
        (kernel->traits.flags & OMPICC_LOADS_POINTERS))
        return;
    Promotion promotion = {kernel->function, ir_copy_block(flat->before, NULL),
                           usage_of_block(*body)};
    IrBlock copy = ir_copy_block(*body, NULL);
    FOR_EACH (stmt, copy)
        LIST_PUSH(promotion.everything, *stmt);
    ir_rewrite_block(expansion->unit, body, promote_in_loop, &promotion);
}
