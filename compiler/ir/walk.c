#include "ir/walk.h"

void ir_walk_stmt(IrStmt *stmt, IrStmtVisitor *visit, void *context)
{
    if (!visit(stmt, context))
        return;
    ir_walk_block(stmt->body, visit, context);
    ir_walk_block(stmt->other, visit, context);
}

void ir_walk_block(IrBlock block, IrStmtVisitor *visit, void *context)
{
    FOR_EACH (stmt, block)
        ir_walk_stmt(*stmt, visit, context);
}

void ir_walk_expr(IrExpr **slot, IrExprVisitor *visit, void *context)
{
    if (!*slot)
        return;
    FOR_EACH (operand, (*slot)->operands)
        ir_walk_expr(operand, visit, context);
    visit(slot, context);
}

void ir_walk_own_exprs(IrStmt *stmt, IrExprVisitor *visit, void *context)
{
    ir_walk_expr(&stmt->target, visit, context);
    ir_walk_expr(&stmt->value, visit, context);
    FOR_EACH (argument, stmt->arguments)
        ir_walk_expr(argument, visit, context);
}

void ir_walk_exprs(IrBlock block, IrExprVisitor *visit, void *context)
{
    FOR_EACH (stmt, block) {
        ir_walk_own_exprs(*stmt, visit, context);
        ir_walk_exprs((*stmt)->body, visit, context);
        ir_walk_exprs((*stmt)->other, visit, context);
    }
}

void ir_rewrite_block(IrUnit *unit, IrBlock *block, IrRewriter *rewrite, void *context)
{
    IrBlock old = *block;
    *block = (IrBlock){0};
    FOR_EACH (stmt, old) {
        ir_rewrite_block(unit, &(*stmt)->body, rewrite, context);
        ir_rewrite_block(unit, &(*stmt)->other, rewrite, context);
        IrBuilder out = {unit, block, (*stmt)->at};
        size_t first = block->count;
        if (!rewrite(&out, *stmt, context))
            LIST_PUSH(*block, *stmt);
        for (; first < block->count; first++)
            block->items[first]->is_setup |= (*stmt)->is_setup;
    }
}

bool ir_any_stmt(IrBlock block, bool (*test)(const IrStmt *, const void *), const void *context)
{
    FOR_EACH (stmt, block)
        if (test(*stmt, context) || ir_any_stmt((*stmt)->body, test, context) ||
            ir_any_stmt((*stmt)->other, test, context))
            return true;
    return false;
}

bool ir_any_expr(IrExpr *expr, bool (*test)(const IrExpr *, const void *), const void *context)
{
    if (!expr)
        return false;
    if (test(expr, context))
        return true;
    FOR_EACH (operand, expr->operands)
        if (ir_any_expr(*operand, test, context))
            return true;
    return false;
}

static void substitute(IrExpr **slot, void *places)
{
    IrExpr *expr = *slot;
    const IrExpr *place = expr->kind == IR_VARIABLE ? table_get(places, expr->variable) : NULL;
    if (place) {
        *slot = ir_copy_expr(place);
        (*slot)->is_volatile |= expr->is_volatile;
    }
}

void ir_substitute(IrBlock block, const Table *places)
{
    ir_walk_exprs(block, substitute, (void *)places);
}

void ir_substitute_expr(IrExpr **slot, const Table *places)
{
    ir_walk_expr(slot, substitute, (void *)places);
}

static bool is_variable(const IrExpr *expr, const void *variable)
{
    return ir_is_variable(expr, variable);
}

bool ir_mentions(IrExpr *expr, const IrVariable *variable)
{
    return ir_any_expr(expr, is_variable, variable);
}

static bool is_stmt(const IrStmt *stmt, const void *other)
{
    return stmt == other;
}

bool ir_holds_stmt(IrBlock block, const IrStmt *stmt)
{
    return ir_any_stmt(block, is_stmt, stmt);
}
