/* The constructors of ir/build.h make only sound code, and the passes take that for granted. Code
 * that was read from an object has not been through them, and a pass may rewrite nodes in place. */
#include "ir/verify.h"

#include "ir/builtin.h"
#include "ir/walk.h"

static bool are_scalar(IrExprList exprs)
{
    FOR_EACH (expr, exprs)
        if (!ir_is_scalar((*expr)->type))
            return false;
    return true;
}

static bool is_like(const IrType *type, const IrType *wanted)
{
    if (wanted->kind == IR_FLOAT)
        return type == wanted;
    return ir_is_integer(wanted) ? ir_is_integer(type) : type->kind == wanted->kind;
}

static bool fits_builtin(const IrExpr *call)
{
    for (size_t i = 0; i < call->operands.count; i++)
        if (!is_like(call->operands.items[i]->type, ir_builtin_parameter(call->builtin, i)))
            return false;
    return ir_builtin_kind(call->builtin) != BUILTIN_EFFECT &&
           is_like(call->type, ir_builtin_result(call->builtin));
}

static bool has_sound_types(const IrExpr *expr)
{
    const IrExpr *first = expr->operands.count ? expr->operands.items[0] : NULL;
    switch (expr->kind) {
    case IR_VARIABLE:
        return expr->type->kind == expr->variable->type->kind;
    case IR_GLOBAL:
        return true;
    case IR_DEREFERENCE:
        return first->type->kind == IR_POINTER;
    case IR_ELEMENT:
        return first->type->kind == IR_POINTER ||
               (first->type->kind == IR_ARRAY && ir_is_place(first));
    case IR_MEMBER:
        return ir_is_place(first);
    case IR_ADDRESS:
        return ir_is_place(first) && expr->type->kind == IR_POINTER;
    case IR_FLOAT_CONSTANT:
        return expr->type->kind == IR_FLOAT;
    case IR_FUNCTION_ADDRESS:
        return expr->type->kind == IR_INTEGER && !expr->function->is_kernel;
    case IR_UNARY:
    case IR_BINARY:
        if ((expr->kind == IR_UNARY) != (expr->op <= IR_NOT))
            return false;
        break;
    case IR_PURE_CALL:
        return fits_builtin(expr);
    case IR_INTEGER_CONSTANT:
    case IR_SELECT:
    case IR_CAST:
        break;
    }
    return are_scalar(expr->operands) && ir_is_scalar(expr->type);
}

static bool is_scalar_or_absent(const IrExpr *expr)
{
    return !expr || ir_is_scalar(expr->type);
}

static bool is_collective(const IrStmt *stmt, const void *unused)
{
    (void)unused;
    return stmt->kind == IR_CONSTRUCT && stmt->construct->level;
}

static bool construct_has_its_parts(const IrStmt *stmt)
{
    const IrConstruct *construct = stmt->construct;
    size_t count = construct->variables.count;
    if (construct->kind == IR_SHARE ? ir_any_stmt(stmt->other, is_collective, NULL)
                                    : stmt->other.count > 0)
        return false;
    if (construct->kind == IR_REDUCE)
        return count == 2 && stmt->value && ir_is_place(stmt->value) &&
               (!stmt->target || ir_is_place(stmt->target));
    if (construct->kind != IR_SHARE && count)
        return false;
    if (construct->kind == IR_BROADCAST)
        return stmt->target && ir_is_place(stmt->target);
    FOR_EACH (variable, construct->variables)
        if (!ir_is_scalar((*variable)->type))
            return false;
    if (construct->kind == IR_SHARE)
        return count && stmt->arguments.count == 3 * count && is_scalar_or_absent(stmt->value) &&
               is_scalar_or_absent(stmt->target);
    return !stmt->target && is_scalar_or_absent(stmt->value) &&
           (construct->kind != IR_MASKED || stmt->value);
}

static bool can_take(const IrType *type, const IrExpr *value)
{
    return ir_is_scalar(type) ? ir_is_scalar(value->type) : type->kind == value->type->kind;
}

static bool has_its_parts(const IrStmt *stmt, const IrFunction *function)
{
    if (stmt->kind != IR_CALL && !are_scalar(stmt->arguments))
        return false;
    if (stmt->kind == IR_CALL && stmt->call.function && stmt->call.function->is_kernel)
        return false;
    if (stmt->kind == IR_CONSTRUCT)
        return construct_has_its_parts(stmt);
    if (stmt->target && !ir_is_place(stmt->target))
        return false;
    if (stmt->kind == IR_EFFECT)
        return stmt->arguments.count == ir_builtin_parameter_count(stmt->builtin) &&
               is_scalar_or_absent(stmt->target);
    if (stmt->kind == IR_ASSIGN)
        return stmt->target && stmt->value && can_take(stmt->target->type, stmt->value);
    if (stmt->kind == IR_RETURN)
        return !stmt->value || can_take(function->result, stmt->value);
    bool needs_value = stmt->kind == IR_IF || stmt->kind == IR_SWITCH ||
                       (stmt->kind == IR_CALL && !stmt->call.function);
    return (stmt->kind != IR_ZERO || (stmt->target && stmt->target->type->kind != IR_VOID)) &&
           (!needs_value || stmt->value) && is_scalar_or_absent(stmt->value);
}

static bool has_only_its_blocks(const IrStmt *stmt)
{
    bool has_both = stmt->kind == IR_IF || stmt->kind == IR_LOOP || stmt->kind == IR_CONSTRUCT;
    bool has_body = has_both || stmt->kind == IR_BLOCK || stmt->kind == IR_SWITCH;
    return (has_body || !stmt->body.count) && (has_both || !stmt->other.count);
}

typedef struct {
    const IrFunction *function;
    Table declared; /* The variables in scope, and all labels. */
    bool is_sound;
} Verifier;

static bool note_label(IrStmt *stmt, void *context)
{
    if (stmt->kind == IR_LABEL)
        table_put(&((Verifier *)context)->declared, stmt->label, stmt);
    return true;
}

static void verify_expr(IrExpr **slot, void *context)
{
    Verifier *verifier = context;
    const IrExpr *expr = *slot;
    verifier->is_sound &= has_sound_types(expr) && (expr->kind != IR_VARIABLE ||
                                                    table_get(&verifier->declared, expr->variable));
}

static void end_scope(Verifier *verifier, IrBlock block)
{
    FOR_EACH (stmt, block)
        if ((*stmt)->kind == IR_DECLARE)
            table_put(&verifier->declared, (*stmt)->variable, NULL);
}

static bool verify_stmt(IrStmt *stmt, void *context);

/* For code that sees these variables and no others. */
static bool verify_body(const IrFunction *function, IrVariableList variables, IrBlock body)
{
    Verifier verifier = {function, .is_sound = true};
    FOR_EACH (variable, variables)
        table_put(&verifier.declared, *variable, function);
    ir_walk_block(body, note_label, &verifier);
    ir_walk_block(body, verify_stmt, &verifier);
    return verifier.is_sound;
}

static bool verify_stmt(IrStmt *stmt, void *context)
{
    Verifier *verifier = context;
    verifier->is_sound &= has_its_parts(stmt, verifier->function) && has_only_its_blocks(stmt) &&
                          (stmt->kind != IR_GOTO || table_get(&verifier->declared, stmt->label));
    /* The condition of a `do` may use what its body declares. */
    bool tests_after = stmt->kind == IR_LOOP && stmt->loop.tests_after;
    if (!tests_after)
        ir_walk_own_exprs(stmt, verify_expr, verifier);
    if (stmt->kind == IR_DECLARE)
        table_put(&verifier->declared, stmt->variable, stmt);
    IrVariableList own =
        stmt->kind == IR_CONSTRUCT ? stmt->construct->variables : (IrVariableList){0};
    /* A combiner becomes a function of its own. */
    if (stmt->kind == IR_CONSTRUCT && stmt->construct->kind == IR_REDUCE) {
        verifier->is_sound &= verify_body(verifier->function, own, stmt->body);
        return false;
    }
    FOR_EACH (variable, own)
        table_put(&verifier->declared, *variable, stmt);

    ir_walk_block(stmt->body, verify_stmt, verifier);
    if (stmt->kind == IR_IF)
        end_scope(verifier, stmt->body);
    ir_walk_block(stmt->other, verify_stmt, verifier);
    if (tests_after)
        ir_walk_own_exprs(stmt, verify_expr, verifier);

    end_scope(verifier, stmt->body);
    end_scope(verifier, stmt->other);
    FOR_EACH (variable, own)
        table_put(&verifier->declared, *variable, NULL);
    return false;
}

bool ir_verify(const IrFunction *function)
{
    if (function->is_kernel && (!function->is_defined || function->is_library))
        return false;
    FOR_EACH (parameter, function->parameters)
        if (function->is_kernel && !ir_is_scalar((*parameter)->type))
            return false;
    return verify_body(function, function->parameters, function->body);
}
