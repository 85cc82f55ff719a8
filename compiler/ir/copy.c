/* Copying and comparing trees. */
#include "ir/walk.h"

#include "base/arena.h"

IrExpr *ir_copy_expr(const IrExpr *expr)
{
    if (!expr)
        return NULL;
    IrExpr *copy = arena_copy(expr, sizeof *expr);
    copy->operands = (IrExprList){0};
    FOR_EACH (operand, expr->operands)
        LIST_PUSH(copy->operands, ir_copy_expr(*operand));
    return copy;
}

static void rename_variable(Table *renamed, const IrVariable *variable)
{
    if (!table_get(renamed, variable))
        table_put(renamed, variable, arena_copy(variable, sizeof *variable));
}

static bool rename_declared(IrStmt *stmt, void *renamed)
{
    if (stmt->kind == IR_DECLARE)
        rename_variable(renamed, stmt->variable);
    if (stmt->kind == IR_LABEL && !table_get(renamed, stmt->label))
        table_put(renamed, stmt->label, ir_new_label(stmt->label->name));
    if (stmt->kind == IR_CONSTRUCT)
        FOR_EACH (variable, stmt->construct->variables)
            rename_variable(renamed, *variable);
    return true;
}

static void *new_name(const Table *renamed, void *old)
{
    void *found = table_get(renamed, old);
    return found ? found : old;
}

static void use_new_name(IrExpr **slot, void *renamed)
{
    if ((*slot)->kind == IR_VARIABLE)
        (*slot)->variable = new_name(renamed, (*slot)->variable);
}

static IrVariableList copy_variables(IrVariableList variables, const Table *renamed)
{
    IrVariableList copy = {0};
    FOR_EACH (variable, variables)
        LIST_PUSH(copy, new_name(renamed, *variable));
    return copy;
}

static IrBlock copy_stmts(IrBlock block, Table *renamed)
{
    IrBlock copies = {0};
    FOR_EACH (original, block) {
        const IrStmt *stmt = *original;
        IrStmt *copy = arena_copy(stmt, sizeof *stmt);
        copy->target = ir_copy_expr(stmt->target);
        copy->value = ir_copy_expr(stmt->value);
        copy->arguments = (IrExprList){0};
        FOR_EACH (argument, stmt->arguments)
            LIST_PUSH(copy->arguments, ir_copy_expr(*argument));
        ir_walk_own_exprs(copy, use_new_name, renamed);
        copy->body = copy_stmts(stmt->body, renamed);
        copy->other = copy_stmts(stmt->other, renamed);
        if (stmt->kind == IR_DECLARE)
            copy->variable = new_name(renamed, stmt->variable);
        if (stmt->kind == IR_LABEL || stmt->kind == IR_GOTO)
            copy->label = new_name(renamed, stmt->label);
        if (stmt->kind == IR_CONSTRUCT) {
            copy->construct = arena_copy(stmt->construct, sizeof *stmt->construct);
            copy->construct->variables = copy_variables(stmt->construct->variables, renamed);
        }
        LIST_PUSH(copies, copy);
    }
    return copies;
}

IrBlock ir_copy_block(IrBlock block, Table *renamed)
{
    Table own = {0};
    renamed = renamed ? renamed : &own;
    ir_walk_block(block, rename_declared, renamed);
    return copy_stmts(block, renamed);
}

IrFunction *ir_copy_function(const IrFunction *function)
{
    IrFunction *copy = arena_copy(function, sizeof *function);
    Table renamed = {0};
    FOR_EACH (parameter, function->parameters)
        rename_variable(&renamed, *parameter);
    copy->parameters = copy_variables(function->parameters, &renamed);
    copy->body = ir_copy_block(function->body, &renamed);
    return copy;
}

static bool same_payload(const IrExpr *a, const IrExpr *b)
{
    switch (a->kind) {
    case IR_INTEGER_CONSTANT:
    case IR_FLOAT_CONSTANT: /* By its bits. */
        return a->integer == b->integer;
    case IR_VARIABLE:
        return a->variable == b->variable;
    case IR_GLOBAL:
        return a->global == b->global;
    case IR_MEMBER:
        return a->field == b->field;
    case IR_FUNCTION_ADDRESS:
        return a->function == b->function;
    case IR_UNARY:
    case IR_BINARY:
        return a->op == b->op;
    case IR_PURE_CALL:
        return a->builtin == b->builtin;
    case IR_DEREFERENCE:
    case IR_ELEMENT:
    case IR_ADDRESS:
    case IR_SELECT:
    case IR_CAST:
        break;
    }
    return true;
}

bool ir_same_expr(const IrExpr *a, const IrExpr *b)
{
    if (a->kind != b->kind || !ir_same_type(a->type, b->type) || !same_payload(a, b))
        return false;
    for (size_t i = 0; i < a->operands.count; i++)
        if (!ir_same_expr(a->operands.items[i], b->operands.items[i]))
            return false;
    return true;
}
