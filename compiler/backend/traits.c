/* What a finished kernel asks of its device and of the runtime. */
#include "backend/passes.h"

#include "ir/library.h"
#include "legalise/legalise.h"

static bool is_double(const IrExpr *expr)
{
    return expr->type == ir_float_type(8);
}

/* A double that is only copied or cleared needs no arithmetic: it can be held as its bits. */
static void note_expr(IrExpr **slot, void *context)
{
    unsigned *flags = context;
    const IrExpr *expr = *slot;
    const IrType *element = expr->type;
    while (expr->kind == IR_GLOBAL && element->kind == IR_ARRAY)
        element = element->array.element;
    /* That is a table in the source. */
    if (expr->kind == IR_GLOBAL && element == ir_float_type(8))
        *flags |= OMPICC_USES_DOUBLE;
    if (ir_is_place(expr) || expr->kind == IR_ADDRESS || expr->kind == IR_SELECT ||
        (expr->kind == IR_FLOAT_CONSTANT && !expr->integer))
        return;
    if (is_double(expr) || (expr->operands.count && is_double(expr->operands.items[0])))
        *flags |= OMPICC_USES_DOUBLE;
}

static bool note_stmt(IrStmt *stmt, void *context)
{
    unsigned *flags = context;
    ir_walk_own_exprs(stmt, note_expr, flags);
    if (stmt->kind == IR_CALL && !(stmt->call.function && stmt->call.function->is_defined))
        *flags |= OMPICC_USES_OUTPUT;
    *flags |=
        (is_fence(stmt) ? OMPICC_USES_FENCE : 0) | (is_among_lanes(stmt) ? OMPICC_USES_LANES : 0);
    if (is_long_atomic(stmt))
        *flags |= OMPICC_USES_ATOMIC64;
    if (stmt->kind == IR_EFFECT && stmt->builtin == IR_BUILTIN_ompicc_atomic_add_double)
        *flags |= OMPICC_USES_DOUBLE;
    return true;
}

unsigned traits_find(Program *program)
{
    unsigned flags = 0;
    program_walk_stmts(program, note_stmt, &flags);
    if (library_is_used(&program->unit, LIBRARY_USES_OUTPUT))
        flags |= OMPICC_USES_OUTPUT;
    return flags;
}
