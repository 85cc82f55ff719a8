/* The variables that the lowering adds, and how it avoids most of them. */
#include "lower/internal.h"

/* Marks, by its address, a variable that one call sets and nothing changes. */
static const char result_name[] = "result";

static bool is_result(const IrExpr *value)
{
    return value->kind == IR_VARIABLE && value->variable->name == result_name;
}

static bool is_constant(const IrExpr *value)
{
    return value->kind == IR_INTEGER_CONSTANT || value->kind == IR_FLOAT_CONSTANT ||
           value->kind == IR_FUNCTION_ADDRESS;
}

IrExpr *lower_result(Lowering *lowering, IrType *type)
{
    return ir_variable(ir_declare(&lowering->out, result_name, type));
}

void lower_move(Lowering *lowering, IrExpr *place, IrExpr *value)
{
    IrBlock *block = lowering->out.block;
    IrStmt *declaration = block->count >= 2 ? block->items[block->count - 2] : NULL;
    if (is_result(value) && declaration && declaration->kind == IR_DECLARE &&
        declaration->variable == value->variable && !place->is_volatile &&
        ir_same_type(place->type, value->type)) {
        *declaration = *block->items[--block->count];
        declaration->target = place;
    } else {
        ir_assign(&lowering->out, place, value);
    }
}

IrExpr *lower_saved(Lowering *lowering, const char *name, IrExpr *value)
{
    if (is_constant(value) || is_result(value))
        return value;
    return ir_variable(ir_define(&lowering->out, name, value));
}

IrExpr *lower_repeatable(Lowering *lowering, const char *name, IrExpr *value)
{
    bool is_cheap = value->kind == IR_VARIABLE && !value->is_volatile;
    return is_cheap ? value : lower_saved(lowering, name, value);
}

IrExpr *lower_lasting_object(Lowering *lowering, const char *name, Type *type)
{
    IrBlock *block = lowering->out.block;
    if (lowering->body->statement_block)
        lowering->out.block = lowering->body->statement_block;
    IrExpr *place = lower_new_object(lowering, name, type);
    lowering->out.block = block;
    return place;
}
