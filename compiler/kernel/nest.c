/* Most programs share the outer loop of a nest and forget `collapse`. That leaves a GPU with few
 * threads, each on a row of its own, where it wants many, side by side in memory. So a flat kernel
 * absorbs the inner loops into its grid when their iterations are provably independent. The proof
 * needs arrays that do not overlap, so the kernel keeps the nest as written for other launches. */
#include "kernel/nest.h"

#include "base/arena.h"

/* A loop that is known to be shorter is better unrolled. */
enum { SHORTEST_ABSORBED = 16 };

/* Finding -------------------------------------------------------------------------------------- */

/* The statements of the block, with a last one that is a block opened. */
static IrBlock opened(IrBlock block)
{
    IrBlock statements = {0};
    for (size_t i = 0; i < block.count; i++) {
        bool opens = i + 1 == block.count && block.items[i]->kind == IR_BLOCK;
        ir_emit_block(&(IrBuilder){.block = &statements},
                      opens ? opened(block.items[i]->body) : block_of(block.items[i]));
    }
    return statements;
}

static bool steps_by_one(const IrStmt *loop, const IrVariable *variable)
{
    const IrStmt *step = loop->other.count == 1 ? loop->other.items[0] : NULL;
    return step && step->kind == IR_ASSIGN && ir_is_variable(step->target, variable) &&
           step->value->kind == IR_BINARY && step->value->op == IR_ADD &&
           ir_is_variable(step->value->operands.items[0], variable) &&
           ir_is_constant(step->value->operands.items[1], 1);
}

/* Whether the comparison sees the variable's own value, from `first` upwards. */
static bool compares_value(const IrExpr *left, const IrVariable *variable, const IrExpr *first)
{
    if (left->kind != IR_CAST)
        return ir_is_variable(left, variable);
    if (left->type->kind != IR_INTEGER)
        return false;
    bool keeps_sign = left->type->is_signed == variable->type->is_signed ||
                      (first->kind == IR_INTEGER_CONSTANT && first->integer <= INT32_MAX);
    return ir_is_variable(left->operands.items[0], variable) &&
           left->type->size >= variable->type->size && keeps_sign;
}

static bool read_header(const IrStmt *start, const IrStmt *loop, Dimension *dimension)
{
    if (start->kind != IR_ASSIGN || start->target->kind != IR_VARIABLE || loop->kind != IR_LOOP ||
        loop->loop.tests_after || !loop->value || loop->value->kind != IR_BINARY)
        return false;
    IrVariable *variable = start->target->variable;
    IrExpr *first = start->value, *left = loop->value->operands.items[0];
    IrExpr *bound = loop->value->operands.items[1];
    bool is_inclusive = loop->value->op == IR_LESS_EQUAL;
    if (variable->type->kind != IR_INTEGER || variable->type->size < 4 ||
        start->target->is_volatile || !(is_inclusive || loop->value->op == IR_LESS) ||
        !steps_by_one(loop, variable) || !compares_value(left, variable, first))
        return false;
    IrExpr *count = QUOTE_EXPR(is_inclusive ? "($1)$2 <= $3 ? ($4)$3 - ($4)$2 + 1 : 0"
                                            : "($1)$2 < $3 ? ($4)$3 - ($4)$2 : 0",
                               bound->type, first, bound, IR_WORD);
    *dimension = (Dimension){variable, count, first, ir_integer(variable->type, 1)};
    return true;
}

static bool is_invariant(IrExpr *expr, const IrStmt *share)
{
    Usage usage = usage_of_expr(expr), in_body = usage_of_block(share->body);
    FOR_EACH (variable, share->construct->variables)
        if (usage_mentions(&usage, *variable))
            return false;
    FOR_EACH (variable, usage.reads)
        if (table_get(&in_body.written, *variable) || table_get(&in_body.addressed, *variable))
            return false;
    return !usage.is_impure;
}

static bool leaves_loop(IrStmt *stmt, void *leaves)
{
    *(bool *)leaves |= stmt->kind == IR_BREAK;
    return stmt->kind != IR_LOOP && stmt->kind != IR_SWITCH;
}

/* Whether the prelude could run again in each iteration, and the header alone steers the loop. */
static bool is_regular(const InnerLoop *inner)
{
    Usage in_body = usage_of_block(inner->body), in_prelude = usage_of_block(inner->prelude);
    FOR_EACH (stmt, inner->prelude) {
        const IrExpr *target = (*stmt)->kind == IR_ASSIGN ? (*stmt)->target : NULL;
        if (target ? target->kind != IR_VARIABLE || table_get(&in_body.written, target->variable)
                   : (*stmt)->kind != IR_DECLARE)
            return false;
    }
    FOR_EACH (read, in_prelude.reads)
        if (table_get(&in_body.written, *read))
            return false;
    const IrVariable *variable = inner->dimension.variable;
    bool leaves = false;
    ir_walk_block(inner->body, leaves_loop, &leaves);
    return !leaves && !usage_mentions(&in_prelude, variable) &&
           !table_get(&in_body.written, variable) && !table_get(&in_body.addressed, variable);
}

static bool find_inner_loop(const IrStmt *share, IrBlock block, InnerLoop *inner)
{
    block = opened(block);
    if (block.count < 2 ||
        !read_header(block.items[block.count - 2], LIST_LAST(block), &inner->dimension))
        return false;
    inner->body = LIST_LAST(block)->body;
    inner->prelude = block;
    inner->prelude.count -= 2;
    const IrExpr *count = inner->dimension.count;
    if (count->kind == IR_INTEGER_CONSTANT && count->integer < SHORTEST_ABSORBED)
        return false;
    return is_invariant(inner->dimension.count, share) &&
           is_invariant(inner->dimension.first, share) && is_regular(inner);
}

InnerNest nest_find(const IrStmt *share)
{
    InnerNest nest = {0};
    IrBlock block = share->body;
    while (nest.depth < OMPICC_MOST_ABSORBED &&
           find_inner_loop(share, block, &nest.loops[nest.depth]))
        block = nest.loops[nest.depth++].body;
    return nest;
}

/* Absorbing ------------------------------------------------------------------------------------ */

/* Makes the loops the last of the share, and moves their preludes into its body. */
static void take_in(IrStmt *share, const InnerNest *nest, IrBlock own)
{
    Table renamed = {0};
    share->body = (IrBlock){0};
    IrBuilder out = {.block = &share->body};
    for (size_t i = 0; i < nest->depth; i++) {
        Dimension dimension = nest->loops[i].dimension;
        IrVariable *variable = ir_new_variable(dimension.variable->name, dimension.variable->type);
        table_put(&renamed, dimension.variable, ir_variable(variable));
        LIST_PUSH(share->construct->variables, variable);
        LIST_PUSH(share->arguments, dimension.count);
        LIST_PUSH(share->arguments, dimension.first);
        LIST_PUSH(share->arguments, dimension.step);
        FOR_EACH (stmt, nest->loops[i].prelude)
            if ((*stmt)->kind != IR_DECLARE || (*stmt)->variable != dimension.variable)
                LIST_PUSH(share->body, *stmt);
    }
    ir_emit_block(&out, own);
    ir_substitute(share->body, &renamed);
}

IrExpr *nest_absorb(Expansion *expansion, Flat *flat)
{
    Kernel *kernel = expansion->kernel;
    if (kernel->dialect == OMPICC_CPU || flat->share->other.count ||
        !(kernel->traits.variants & OMPICC_VARIANT_DISTINCT))
        return NULL;
    for (size_t depth = nest_find(flat->share).depth; depth > 0; depth--) {
        IrStmt *share = ir_copy_block(block_of(flat->share), NULL).items[0];
        InnerNest nest = nest_find(share);
        nest.depth = depth;
        IrBlock own = nest.loops[depth - 1].body;
        inline_small_calls(expansion->unit, &own);
        take_in(share, &nest, own);
        IrExpr *condition = independence_condition(kernel, flat, share, depth, own);
        if (condition && !ir_is_constant(condition, 0)) {
            flat->share = share;
            kernel->traits.flags |= depth == 1 ? OMPICC_ABSORBS_LOOP : OMPICC_ABSORBS_TWO_LOOPS;
            return QUOTE_EXPR("OMPICC_DISTINCT && $1", condition);
        }
    }
    return NULL;
}
