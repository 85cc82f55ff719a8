/* Variable arguments. The caller packs them into an array of 64-bit slots and passes its address as
 * a last parameter; a va_list is a cursor in that array. A record takes as many slots as it needs.
 */
#include "lower/internal.h"

IrType *variadic_slots_type(void)
{
    return ir_pointer_type(IR_WORD);
}

static uint64_t slot_count(const IrType *type)
{
    return ir_align_up(type->size, sizeof(uint64_t)) / sizeof(uint64_t);
}

static void store_slot(Lowering *lowering, IrExpr *slot, IrExpr *value)
{
    const IrExpr *narrow = value->kind == IR_CAST ? value->operands.items[0] : NULL;
    if (value->type->kind == IR_RECORD)
        lower_copy_bytes(lowering, slot, value, ir_integer(IR_WORD, value->type->size));
    else if (value->type->kind != IR_FLOAT)
        ir_assign(&lowering->out, slot, value);
    else if (narrow && narrow->type == ir_float_type(4))
        /* Printing a float must not make a kernel need `double`. */
        QUOTE(&lowering->out, "$1 = ompicc_widen_float_bits(ompicc_bits_of_float($2));", slot,
              narrow);
    else
        QUOTE(&lowering->out, "$1 = ompicc_bits_of_double($2);", slot, value);
}

IrExpr *variadic_pack(Lowering *lowering, size_t count, const Value *arguments)
{
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        if (type_is_foreign_float(arguments[i].type))
            lower_check_arithmetic(lowering, arguments[i].type);
        total += slot_count(arguments[i].ir->type);
    }
    IrVariable *slots =
        ir_declare(&lowering->out, "arguments", ir_array_type(IR_WORD, total ? total : 1));
    uint64_t next = 0;
    for (size_t i = 0; i < count; i++) {
        store_slot(lowering, QUOTE_EXPR("$1[$2]", slots, next), arguments[i].ir);
        next += slot_count(arguments[i].ir->type);
    }
    return QUOTE_EXPR("&$1[0]", slots);
}

/* A va_list is an array on some hosts, so `list` may have decayed. */
IrExpr *variadic_cursor(Lowering *lowering, Expr *list)
{
    IrExpr *place = list->type->kind == TYPE_POINTER
                        ? ir_dereference(lower_value(lowering, list))
                        : lower_lvalue(lowering, expr_without_implicit_casts(list)).place;
    return ir_member(place->type->kind == IR_ARRAY ? ir_element(place, ir_int(0)) : place, 0);
}

IrExpr *variadic_next(Lowering *lowering, Expr *va_arg)
{
    IrExpr *cursor = variadic_cursor(lowering, va_arg->unary.operand);
    IrType *type = lower_type(va_arg->type);
    IrExpr *value = ir_dereference(ir_copy_expr(cursor));
    if (type->kind == IR_RECORD)
        value = lower_reinterpreted(lowering, value, type);
    else if (type->kind == IR_FLOAT)
        value = QUOTE_EXPR("ompicc_double_of_bits($1)", value);
    value = lower_saved(lowering, "argument", ir_cast(type, value));
    QUOTE(&lowering->out, "$1 += $2;", cursor, slot_count(type));
    return value;
}
