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
    census->mentions += ir_is_variable(expr, census->pointer);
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
    IrBlock declarations;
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

/* The statement just before, if it gives the place its first value. */
static IrStmt *starting_store(const IrBuilder *out, const IrExpr *place)
{
    size_t count = out->block->count;
    /* The loop's own variable may be set up in between. */
    for (; count; count--) {
        IrStmt *stmt = out->block->items[count - 1];
        if (stmt->kind == IR_ASSIGN && ir_same_expr(stmt->target, place))
            return stmt;
        Usage usage = usage_of_stmt(stmt), address = usage_of_expr(ir_copy_expr(place));
        FOR_EACH (variable, usage.writes)
            if (usage_mentions(&address, *variable))
                return NULL;
        if (usage.reads_memory || usage.writes_memory ||
            (stmt->kind != IR_DECLARE && stmt->kind != IR_ASSIGN))
            return NULL;
    }
    return NULL;
}

/* Only a place that every round stores to, so that no store is added to the program. */
static bool promote_in_loop(const IrBuilder *out, IrStmt *loop, void *context)
{
    Promotion *promotion = context;
    if (loop->kind != IR_LOOP || !loop->value || loop->loop.tests_after ||
        predicate_is_left_early(loop->body))
        return false;
    IrBlock loads = {0}, stores = {0}, sure_stores = {0};
    IrExpr *runs = ir_copy_expr(loop->value);
    FOR_EACH (stmt, loop->body) {
        if ((*stmt)->kind != IR_ASSIGN || !can_promote(promotion, loop, (*stmt)->target))
            continue;
        IrExpr *place = ir_copy_expr((*stmt)->target);
        IrStmt *start = starting_store(out, place);
        IrBuilder top = ir_into(out, &promotion->declarations), before = ir_into(out, &loads);
        IrBuilder after = ir_into(out, start ? &sure_stores : &stores);
        Replacement replacement = {place, ir_declare(&top, place_base(place)->name, place->type)};
        if (start)
            start->target = ir_variable(replacement.variable);
        else
            QUOTE(&before, "$1 = $2;", replacement.variable, place);
        ir_walk_exprs(block_of(loop), replace_place, &replacement);
        QUOTE(&after, "$1 = $2;", place, replacement.variable);
    }
    IrBlock rounds = block_of(loop);
    QUOTE(out, loads.count ? "if ($1) { $2 $3 $4 } $5" : "$3 $5", runs, &loads, &rounds, &stores,
          &sure_stores);
    return true;
}

/* Variables are told apart by more than their names, so blocks mean nothing here. */
static bool open_block(const IrBuilder *out, IrStmt *stmt, void *unused)
{
    (void)unused;
    if (stmt->kind == IR_BLOCK)
        ir_emit_block(out, stmt->body);
    return stmt->kind == IR_BLOCK;
}

void promote_accumulators(const Expansion *expansion, const Flat *flat, IrBlock *body)
{
    const Kernel *kernel = expansion->kernel;
    if (!(kernel->traits.variants & OMPICC_VARIANT_DISTINCT) ||
        (kernel->traits.flags & OMPICC_LOADS_POINTERS))
        return;
    Promotion promotion = {
        kernel->function, ir_copy_block(flat->before, NULL), usage_of_block(*body), {0}};
    IrBlock copy = ir_copy_block(*body, NULL);
    FOR_EACH (stmt, copy)
        LIST_PUSH(promotion.everything, *stmt);
    ir_rewrite_block(expansion->unit, body, open_block, NULL);
    ir_rewrite_block(expansion->unit, body, promote_in_loop, &promotion);
    FOR_EACH (stmt, *body)
        LIST_PUSH(promotion.declarations, *stmt);
    *body = promotion.declarations;
}
