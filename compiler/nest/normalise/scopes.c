/* A scalar that each iteration of a loop assigns before it reads it, and that nothing reads after
 * the loop, becomes a variable of the loop's body. So `private(sum)`, or declarations at the top of
 * a function, come to the same as `double sum` inside, and a variable that a loop writes but does
 * not declare really does carry a value. */
#include "nest/normalise/normalise.h"

#include "ir/flow.h"
#include "ir/simplify.h"

/* What runs after a statement: the rest of its block, then whatever follows the block's owner. */
typedef struct Continuation {
    IrBlock block;
    size_t next;
    IrStmt *owner; /* NULL for the nest's code. */
    const struct Continuation *outer;
} Continuation;

static bool is_loop(const IrStmt *stmt)
{
    return stmt->kind == IR_LOOP || is_construct(stmt, IR_SHARE);
}

static bool is_jump(const IrStmt *stmt, const void *unused)
{
    (void)unused;
    return stmt->kind == IR_GOTO;
}

static bool is_read_later(const Continuation *at, const IrVariable *variable)
{
    for (; at; at = at->outer) {
        IrBlock rest = {at->block.items + at->next, at->block.count - at->next, 0};
        FirstUse use = flow_first_use(rest, variable);
        /* The statement that we come from may itself leave the block. */
        bool may_skip = flow_exits((IrBlock){at->block.items + at->next - 1, 1, 0});
        if (use == FIRST_READS || (use == FIRST_ASSIGNS && !may_skip))
            return use == FIRST_READS;
        FOR_EACH (stmt, at->block)
            if ((*stmt)->kind == IR_DECLARE && (*stmt)->variable == variable)
                return false;
        if (at->owner && is_loop(at->owner) &&
            flow_first_use(block_of(at->owner), variable) == FIRST_READS)
            return true;
    }
    return false;
}

static void localise(const Usage *whole, IrStmt *loop, const Continuation *at)
{
    Usage usage = usage_of_block(loop->body), in_step = usage_of_block(loop->other);
    Table declared = declared_variables(block_of(loop)), renamed = {0};
    IrBlock declarations = {0};
    IrBuilder out = {.block = &declarations, .at = loop->at};
    FOR_EACH (next, usage.writes) {
        const IrVariable *variable = *next;
        if (ir_is_scalar(variable->type) && !table_get(&declared, variable) &&
            !table_get(&whole->addressed, variable) && !usage_mentions(&in_step, variable) &&
            !flow_has_case(loop->body) && flow_first_use(block_of(loop), variable) != FIRST_READS &&
            !is_read_later(at, variable))
            table_put(&renamed, variable,
                      ir_variable(ir_declare(&out, variable->name, variable->type)));
    }
    ir_substitute(loop->body, &renamed);
    ir_prepend(&loop->body, declarations);
}

static void localise_in(const Usage *whole, IrBlock block, IrStmt *owner, const Continuation *outer)
{
    for (size_t i = 0; i < block.count; i++) {
        IrStmt *stmt = block.items[i];
        Continuation at = {block, i + 1, owner, outer};
        if (is_construct(stmt, IR_SHARE))
            localise(whole, stmt, &at);
        localise_in(whole, stmt->body, stmt, &at);
        if (stmt->kind == IR_IF)
            localise_in(whole, stmt->other, stmt, &at);
    }
}

void normalise_scopes(Nest *nest)
{
    /* Both phases of a scan need its copies. */
    if (nest_is_scan(nest))
        return;
    IrBlock code = nest_code(nest);
    Usage whole = usage_of_block(code);
    /* What follows a statement is not known where there are jumps, but at the end of an iteration.
     */
    if (ir_any_stmt(code, is_jump, NULL)) {
        localise(&whole, nest->share, &(Continuation){code, nest->before.count + 1, NULL, NULL});
        return;
    }
    /* Each round may leave a last value unneeded, which was all that kept another variable alive.
     */
    for (int round = 0; round < 2; round++) {
        localise_in(&whole, code, NULL, NULL);
        simplify_dead_variables(&nest->share->body);
    }
}
