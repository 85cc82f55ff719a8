/* A parallel region inside an iteration is given one thread, which no program that has come this
 * far can tell. What is left of it is the user's word that its loops may run in any order:
 *
 *     parallel                          concurrent (j ...)
 *         for (j ...)            ->         body
 *             body
 *
 * The schedule may then take such a loop into the grid without a proof. */
#include "nest/normalise/normalise.h"

#include "ir/simplify.h"
#include "nest/describe/reduction.h"

typedef struct {
    Nest *nest;
    bool is_concurrent; /* Several threads would share a loop here. */
} Region;

static void dissolve_block(Region region, IrBlock *block);

static bool has_chunks(const IrStmt *share)
{
    return share->value && !ir_is_constant(share->value, 0) && !ir_is_constant(share->value, 1);
}

static void dissolve_share(Region region, const IrBuilder *outer, IrStmt *share)
{
    bool is_concurrent = region.is_concurrent && !share->construct->is_sequential &&
                         !share->construct->is_scan && !has_chunks(share);
    dissolve_block((Region){region.nest, false}, &share->body);
    dissolve_block((Region){region.nest, false}, &share->other);
    IrBuilder out = *outer;
    IrStmt *loop = NULL;
    for (size_t i = 0; i < share->construct->variables.count; i++) {
        loop = ir_construct(&out, IR_SHARE);
        loop->construct->is_concurrent = is_concurrent;
        share_add_dimension(loop, share_dimension(share, i));
        out.block = &loop->body;
    }
    ir_emit_block(&out, share->body);
    if (loop)
        loop->other = share->other;
}

/* A region that reduces into the nest's own reduction, by the same operator, needs no copy. */
static void merge_reduction(const Nest *nest, IrBlock *body, const IrStmt *reduce)
{
    if (!reduce->target || reduce->target->kind != IR_VARIABLE ||
        reduce->value->kind != IR_VARIABLE)
        return;
    const IrStmt *outer = reduction_of_variable(nest->after, reduce->target->variable);
    IrVariable *copy = reduce->value->variable;
    IrBlock rest = {0};
    FOR_EACH (stmt, *body) {
        bool is_about_copy = (*stmt)->kind == IR_DECLARE ? (*stmt)->variable == copy
                                                         : ir_is_variable((*stmt)->target, copy);
        if (*stmt != reduce && !((*stmt)->is_setup && is_about_copy))
            LIST_PUSH(rest, *stmt);
    }
    if (!outer || !reduction_same_combiner(outer, reduce) ||
        !reduction_only_accumulates(rest, copy, reduction_operator(reduce)))
        return;
    Table places = {0};
    table_put(&places, copy, reduce->target);
    ir_substitute(rest, &places);
    *body = rest;
}

/* What a thread has for the use of its one loop, such as a private array, an iteration may have. */
static void sink_private_variables(IrBlock *body)
{
    IrStmt *share = body->count ? LIST_LAST(*body) : NULL;
    if (!share || !is_construct(share, IR_SHARE))
        return;
    Usage outside = usage_of_block((IrBlock){body->items, body->count - 1, 0});
    Usage in_tail = usage_of_block(share->other);
    IrBlock kept = {0}, sunk = {0};
    FOR_EACH (stmt, *body) {
        bool sinks = (*stmt)->kind == IR_DECLARE && !usage_mentions(&outside, (*stmt)->variable) &&
                     !usage_mentions(&in_tail, (*stmt)->variable);
        LIST_PUSH(*(sinks ? &sunk : &kept), *stmt);
    }
    ir_prepend(&share->body, sunk);
    *body = kept;
}

static void dissolve_parallel(Region region, const IrBuilder *out, IrStmt *parallel)
{
    const IrExpr *request = parallel->value;
    IrBlock stmts = parallel->body;
    FOR_EACH (stmt, stmts)
        if (is_construct(*stmt, IR_REDUCE))
            merge_reduction(region.nest, &parallel->body, *stmt);
    bool has_threads = region.is_concurrent &&
                       (!request || (request->kind == IR_INTEGER_CONSTANT && request->integer > 1));
    if (has_threads)
        sink_private_variables(&parallel->body);
    dissolve_block((Region){region.nest, has_threads}, &parallel->body);
    ir_emit_block(out, parallel->body);
}

static void dissolve_block(Region region, IrBlock *block)
{
    IrBlock old = *block;
    *block = (IrBlock){0};
    FOR_EACH (next, old) {
        IrStmt *stmt = *next;
        IrBuilder out = {region.nest->kernel->unit, block, stmt->at};
        if (is_construct(stmt, IR_PARALLEL)) {
            dissolve_parallel(region, &out, stmt);
        } else if (is_construct(stmt, IR_SHARE)) {
            dissolve_share(region, &out, stmt);
        } else if (is_construct(stmt, IR_REDUCE) && stmt->target) {
            reduce_alone(&out, stmt, stmt->target, stmt->value);
        } else if (is_construct(stmt, IR_MASKED)) {
            dissolve_block((Region){region.nest, false}, &stmt->body);
            QUOTE(&out, "if ($1 == 0) $2", stmt->value, &stmt->body);
        } else if (stmt->kind != IR_CONSTRUCT) {
            dissolve_block(region, &stmt->body);
            dissolve_block(region, &stmt->other);
            LIST_PUSH(*block, stmt);
        }
    }
}

static bool is_parallel_in_parallel(const IrStmt *stmt, const void *unused)
{
    (void)unused;
    return is_construct(stmt, IR_PARALLEL) && contains_construct(stmt->body, IR_PARALLEL);
}

/* A region inside an active one has one thread, and programs rely on that. */
void normalise_inner_regions(Nest *nest)
{
    IrBlock *body = &nest->share->body;
    bool are_active = nest->has_inner_regions && !ir_any_stmt(*body, is_parallel_in_parallel, NULL);
    simplify_open_blocks(body);
    if (nest_is_scan(nest))
        return;
    dissolve_block((Region){nest, are_active}, body);
    if (nest->has_inner_regions)
        nest->condition =
            condition_both(nest->condition, QUOTE_EXPR("ompicc_launch_thread_limit() != 1"));
}
