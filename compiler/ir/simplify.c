#include "ir/simplify.h"

#include "ir/flow.h"
#include "ir/usage.h"

static bool is_truth(const IrExpr *expr)
{
    return expr->kind == IR_BINARY && ((expr->op >= IR_LESS && expr->op <= IR_NOT_EQUAL) ||
                                       expr->op == IR_AND || expr->op == IR_OR);
}

/* `&&` and `||` with a constant, and products with zero. */
static IrExpr *absorbed(const IrExpr *expr)
{
    IrExpr *left = expr->operands.items[0], *right = expr->operands.items[1];
    if (expr->op == IR_MULTIPLY)
        return ir_is_constant(left, 0) ? left : ir_is_constant(right, 0) ? right : NULL;
    bool is_or = expr->op == IR_OR, is_left = left->kind == IR_INTEGER_CONSTANT;
    IrExpr *constant = is_left ? left : right, *other = is_left ? right : left;
    if ((expr->op != IR_AND && !is_or) || constant->kind != IR_INTEGER_CONSTANT)
        return NULL;
    if ((constant->integer != 0) == is_or)
        return is_left ? ir_int(is_or) : NULL;
    return is_truth(other) ? other : ir_binary(IR_NOT_EQUAL, other, ir_int(0));
}

void simplify_expr(IrExpr **slot, void *unused)
{
    (void)unused;
    const IrExpr *expr = *slot;
    IrExpr *const *operands = expr->operands.items;
    if (expr->type->kind != IR_INTEGER || !expr->operands.count ||
        operands[0]->type->kind != IR_INTEGER)
        return;
    if (expr->kind == IR_UNARY) {
        *slot = ir_unary(expr->op, operands[0]);
    } else if (expr->kind == IR_CAST) {
        *slot = ir_cast(expr->type, operands[0]);
    } else if (expr->kind == IR_SELECT) {
        *slot = ir_select(operands[0], operands[1], operands[2]);
    } else if (expr->kind == IR_BINARY) {
        IrExpr *shorter = absorbed(expr);
        *slot = shorter ? shorter : ir_binary(expr->op, operands[0], operands[1]);
    }
}

static bool simplify_stmt(const IrBuilder *out, IrStmt *stmt, void *unused)
{
    (void)unused;
    ir_walk_own_exprs(stmt, simplify_expr, NULL);
    if (stmt->kind != IR_IF)
        return stmt->kind == IR_BLOCK && !stmt->body.count;
    if (!stmt->body.count && !stmt->other.count)
        return !usage_of_expr(stmt->value).is_impure;
    if (stmt->value->kind != IR_INTEGER_CONSTANT || flow_has_entrance(block_of(stmt)))
        return false;
    IrBlock taken = stmt->value->integer ? stmt->body : stmt->other;
    if (taken.count)
        ir_emit(out, IR_BLOCK)->body = taken;
    return true;
}

void simplify_block(IrBlock *block)
{
    ir_rewrite_block(NULL, block, simplify_stmt, NULL);
}

typedef struct {
    Table candidates, live;
    bool changed;
} Liveness;

static bool note_candidate(IrStmt *stmt, void *candidates)
{
    if (stmt->kind == IR_DECLARE && ir_is_scalar(stmt->variable->type))
        table_put(candidates, stmt->variable, stmt->variable);
    return true;
}

static bool is_volatile(const IrExpr *expr, const void *unused)
{
    (void)unused;
    return expr->is_volatile;
}

static bool is_dead(const Liveness *liveness, const IrStmt *stmt)
{
    const IrVariable *variable = stmt->kind == IR_DECLARE ? stmt->variable : NULL;
    if (stmt->kind == IR_ASSIGN && stmt->target->kind == IR_VARIABLE &&
        !stmt->target->is_volatile && !ir_any_expr(stmt->value, is_volatile, NULL))
        variable = stmt->target->variable;
    return variable && table_get(&liveness->candidates, variable) &&
           !table_get(&liveness->live, variable);
}

static void mark_variable(IrExpr **slot, void *context)
{
    Liveness *liveness = context;
    if ((*slot)->kind == IR_VARIABLE && !table_get(&liveness->live, (*slot)->variable)) {
        table_put(&liveness->live, (*slot)->variable, *slot);
        liveness->changed = true;
    }
}

/* Backwards, as needs travel. */
static void mark_needed(Liveness *liveness, IrBlock block)
{
    for (size_t i = block.count; i-- > 0;) {
        if (is_dead(liveness, block.items[i]))
            continue;
        ir_walk_own_exprs(block.items[i], mark_variable, liveness);
        mark_needed(liveness, block.items[i]->other);
        mark_needed(liveness, block.items[i]->body);
    }
}

static bool drop_dead(const IrBuilder *out, IrStmt *stmt, void *liveness)
{
    (void)out;
    return is_dead(liveness, stmt);
}

void simplify_dead_variables(IrBlock *block)
{
    Liveness liveness = {0};
    ir_walk_block(*block, note_candidate, &liveness.candidates);
    do {
        liveness.changed = false;
        mark_needed(&liveness, *block);
    } while (liveness.changed);
    ir_rewrite_block(NULL, block, drop_dead, &liveness);
}

static bool open_block(const IrBuilder *out, IrStmt *stmt, void *unused)
{
    (void)unused;
    bool opens = stmt->kind == IR_BLOCK && !stmt->is_ordered;
    if (opens)
        ir_emit_block(out, stmt->body);
    return opens;
}

void simplify_open_blocks(IrBlock *block)
{
    ir_rewrite_block(NULL, block, open_block, NULL);
}
