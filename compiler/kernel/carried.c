/* Whether a variable carries a value from one iteration of a loop to the next. One does not if each
 * iteration assigns it before it reads it. A reduction's copy does, but in any order. */
#include "kernel/nest.h"

static bool enters_midway(const IrStmt *stmt, const void *unused)
{
    (void)unused;
    return stmt->kind == IR_LABEL || stmt->kind == IR_CASE;
}

/* What a block does first with a variable, on the worst path through it. */
typedef enum { FIRST_NOTHING, FIRST_READS, FIRST_ASSIGNS } FirstUse;

static FirstUse first_use(IrBlock block, const IrVariable *variable)
{
    FOR_EACH (next, block) {
        const IrStmt *stmt = *next;
        bool assigns = ir_is_variable(stmt->target, variable);
        if (ir_mentions(stmt->value, variable) || (!assigns && ir_mentions(stmt->target, variable)))
            return FIRST_READS;
        FirstUse body = first_use(stmt->body, variable), other = first_use(stmt->other, variable);
        if (body == FIRST_READS || other == FIRST_READS)
            return FIRST_READS;
        bool is_sure = stmt->kind == IR_BLOCK || (stmt->kind == IR_IF && other == FIRST_ASSIGNS);
        if (assigns || (is_sure && body == FIRST_ASSIGNS))
            return FIRST_ASSIGNS;
    }
    return FIRST_NOTHING;
}

static IrExpr *without_rounding(IrExpr *expr)
{
    bool rounds = expr->kind == IR_CAST && expr->type->kind == IR_FLOAT &&
                  expr->operands.items[0]->type->kind == IR_FLOAT;
    return rounds ? expr->operands.items[0] : expr;
}

static bool is_comparison(const IrExpr *expr)
{
    return expr->kind == IR_BINARY && (expr->op == IR_LESS || expr->op == IR_LESS_EQUAL ||
                                       expr->op == IR_GREATER || expr->op == IR_GREATER_EQUAL);
}

/* Of two operands, the one that is not the total; NULL unless the other is. */
static IrExpr *contribution(IrExpr *const *pair, const IrVariable *total)
{
    IrExpr *other = ir_is_variable(without_rounding(pair[0]), total)   ? pair[1]
                    : ir_is_variable(without_rounding(pair[1]), total) ? pair[0]
                                                                       : NULL;
    return ir_mentions(other, total) ? NULL : other;
}

/* Whether the test compares the total with the value that may replace it. */
static bool picks_extreme(const IrExpr *test, const IrExpr *value, const IrVariable *total)
{
    const IrExpr *compared = is_comparison(test) ? contribution(test->operands.items, total) : NULL;
    return compared && value && ir_same_expr(compared, value);
}

static bool combines(IrExpr *value, const IrVariable *total)
{
    IrExpr *const *operands = value->operands.items;
    if (value->kind == IR_SELECT)
        return picks_extreme(operands[0], contribution(operands + 1, total), total);
    if (value->kind == IR_PURE_CALL)
        return (value->builtin == IR_BUILTIN_fmax || value->builtin == IR_BUILTIN_fmaxf ||
                value->builtin == IR_BUILTIN_fmin || value->builtin == IR_BUILTIN_fminf) &&
               contribution(operands, total);
    if (value->kind != IR_BINARY)
        return false;
    if (value->op == IR_SUBTRACT)
        return contribution(operands, total) == operands[1];
    return (value->op == IR_ADD || value->op == IR_MULTIPLY || value->op == IR_BIT_AND ||
            value->op == IR_BIT_OR || value->op == IR_BIT_XOR) &&
           contribution(operands, total);
}

typedef struct {
    const IrVariable *total;
    size_t updates, others;
} Updates;

static bool count_updates(IrStmt *stmt, void *context)
{
    Updates *updates = context;
    const IrVariable *total = updates->total;
    const IrStmt *guarded = stmt->kind == IR_IF && stmt->body.count == 1 && !stmt->other.count
                                ? stmt->body.items[0]
                                : NULL;
    if ((guarded && ir_is_variable(guarded->target, total) &&
         picks_extreme(stmt->value, guarded->value, total)) ||
        (stmt->kind == IR_ASSIGN && ir_is_variable(stmt->target, total) &&
         combines(without_rounding(stmt->value), total))) {
        updates->updates++;
        return false;
    }
    updates->others += ir_mentions(stmt->target, total) || ir_mentions(stmt->value, total);
    return true;
}

/* Whether it is a reduction's copy, which one statement of the innermost body contributes to. */
static bool only_accumulates(const Flat *flat, IrBlock whole, IrBlock own,
                             const IrVariable *variable)
{
    Updates in_all = {variable, 0, 0}, in_own = in_all;
    ir_walk_block(whole, count_updates, &in_all);
    ir_walk_block(own, count_updates, &in_own);
    FOR_EACH (reduce, flat->after)
        if (is_construct(*reduce, IR_REDUCE) && ir_is_variable((*reduce)->value, variable))
            return (*reduce)->construct->is_builtin && in_all.updates == 1 && in_own.updates == 1 &&
                   !in_all.others;
    return false;
}

bool carried_are_only_reductions(const Flat *flat, IrBlock whole, IrBlock own)
{
    Usage usage = usage_of_block(whole), after = usage_of_block(flat->after);
    Table fresh = declared_variables(own);
    bool is_structured = !ir_any_stmt(own, enters_midway, NULL);
    FOR_EACH (next, usage.writes) {
        const IrVariable *variable = *next;
        if (table_get(&fresh, variable))
            continue;
        if (usage_mentions(&after, variable)
                ? !only_accumulates(flat, whole, own, variable)
                : !is_structured || first_use(whole, variable) == FIRST_READS)
            return false;
    }
    return true;
}
