/* C's conversions and operators, on values that are lowered already. Complex numbers and 128-bit
 * integers are records of two fields, and have a file each. */
#include "lower/internal.h"

#include "lower/lower.h"

LowerOptions lower_options;

static const IrOperator operators[] = {
    [BINARY_MULTIPLY] = IR_MULTIPLY,
    [BINARY_DIVIDE] = IR_DIVIDE,
    [BINARY_REMAINDER] = IR_REMAINDER,
    [BINARY_ADD] = IR_ADD,
    [BINARY_SUBTRACT] = IR_SUBTRACT,
    [BINARY_SHIFT_LEFT] = IR_SHIFT_LEFT,
    [BINARY_SHIFT_RIGHT] = IR_SHIFT_RIGHT,
    [BINARY_LESS] = IR_LESS,
    [BINARY_GREATER] = IR_GREATER,
    [BINARY_LESS_EQUAL] = IR_LESS_EQUAL,
    [BINARY_GREATER_EQUAL] = IR_GREATER_EQUAL,
    [BINARY_EQUAL] = IR_EQUAL,
    [BINARY_NOT_EQUAL] = IR_NOT_EQUAL,
    [BINARY_BIT_AND] = IR_BIT_AND,
    [BINARY_BIT_XOR] = IR_BIT_XOR,
    [BINARY_BIT_OR] = IR_BIT_OR,
    [BINARY_LOGICAL_AND] = IR_AND,
    [BINARY_LOGICAL_OR] = IR_OR,
};

void lower_check_arithmetic(Lowering *lowering, Type *type)
{
    lower_check_type(lowering, type);
    if (type_is_foreign_float(type))
        lower_fail(lowering, lowering->out.at,
                   "'%s' arithmetic is not available on the device; use 'double'",
                   type_spelling(type_basic((type->base ? type->base : type)->kind)));
    if (type->kind == TYPE_OPAQUE)
        lower_fail(lowering, lowering->out.at, "the device cannot compute with '%s'",
                   type_spelling(type));
}

IrExpr *lower_pair(Lowering *lowering, Type *type, IrExpr *first, IrExpr *second)
{
    IrVariable *pair = ir_declare(&lowering->out, "pair", lower_type(type));
    ir_assign(&lowering->out, ir_member(ir_variable(pair), 0), first);
    ir_assign(&lowering->out, ir_member(ir_variable(pair), 1), second);
    return ir_variable(pair);
}

IrExpr *pair_part(const IrExpr *pair, size_t part)
{
    IrExpr *member = ir_member(ir_copy_expr(pair), part);
    member->is_volatile = pair->is_volatile;
    member->operands.items[0]->is_volatile = false;
    return member;
}

static Value repeatable(Lowering *lowering, Value value)
{
    if (!ir_is_place(value.ir))
        value.ir = lower_repeatable(lowering, "operand", value.ir);
    return value;
}

static Value widened_half(Lowering *lowering, Value value)
{
    return value.type->kind == TYPE_FLOAT16 ? CALL_LIBRARY(lowering, "ompicc_float_of_half", value)
                                            : value;
}

IrExpr *lower_truth(Lowering *lowering, Value value)
{
    value = widened_half(lowering, value);
    lower_check_arithmetic(lowering, value.type);
    if (value.ir->type->kind != IR_RECORD)
        return ir_condition(value.ir);
    return ir_binary(IR_OR, pair_part(value.ir, 0), pair_part(value.ir, 1));
}

IrExpr *lower_zero_or_one(IrExpr *condition)
{
    bool is_comparison =
        condition->kind == IR_BINARY && condition->op >= IR_LESS && condition->op <= IR_NOT_EQUAL;
    bool is_logical =
        (condition->kind == IR_BINARY || condition->kind == IR_UNARY) &&
        (condition->op == IR_AND || condition->op == IR_OR || condition->op == IR_NOT);
    return is_comparison || is_logical ? condition : ir_binary(IR_NOT_EQUAL, condition, ir_int(0));
}

IrExpr *lower_convert(Lowering *lowering, Value value, Type *type)
{
    if (type->kind == TYPE_VOID)
        return NULL;
    if (type->kind == TYPE_BOOL && value.type->kind != TYPE_BOOL)
        return ir_cast(IR_BYTE, lower_zero_or_one(lower_truth(lowering, value)));
    IrType *target = lower_type(type);
    bool has_half = type->kind == TYPE_FLOAT16 || value.type->kind == TYPE_FLOAT16;
    bool is_other_format =
        (has_half || type_is_foreign_float(type)) && type->kind != value.type->kind;
    if (ir_same_type(target, value.ir->type) && !is_other_format)
        return value.ir;
    /* Two files, or a file and the device library, each have their own copy of a record's type. */
    if (type_is_record(type) && target->size == value.ir->type->size)
        return lower_reinterpreted(lowering, value.ir, target);

    lower_check_arithmetic(lowering, value.type);
    lower_check_arithmetic(lowering, type);
    if (!type_is_scalar(type) || !type_is_scalar(value.type))
        lower_fail(lowering, lowering->out.at, "cannot convert '%s' to '%s' on the device",
                   type_spelling(value.type), type_spelling(type));
    if (value.type->kind == TYPE_FLOAT16)
        return lower_convert(lowering, widened_half(lowering, value), type);
    if (type->kind == TYPE_FLOAT16)
        return CALL_LIBRARY(lowering,
                            value.type->kind == TYPE_DOUBLE ? "ompicc_half_of_double"
                                                            : "ompicc_half_of_float",
                            value)
            .ir;
    if (type->kind == TYPE_COMPLEX || value.type->kind == TYPE_COMPLEX)
        return complex_convert(lowering, value, type);
    if (type_is_wide_integer(type) || type_is_wide_integer(value.type))
        return wide_integer_convert(lowering, repeatable(lowering, value), type);
    /* An integer becomes an address by its own sign, and an address is never truncated in C++. */
    if ((target->kind == IR_POINTER) != (value.ir->type->kind == IR_POINTER))
        value.ir = ir_cast(IR_WORD, value.ir);
    return ir_cast(target, value.ir);
}

/* The vendors' compilers have no -fwrapv, so such arithmetic is done without a sign. */
static IrExpr *wrapping(IrExpr *operand)
{
    bool wraps = lower_options.signed_overflow_wraps && operand->type->kind == IR_INTEGER;
    return wraps ? ir_cast(ir_integer_type(operand->type->size, false), operand) : operand;
}

IrExpr *lower_unary(Lowering *lowering, UnaryOperator op, Value operand)
{
    if (op == UNARY_NOT)
        return ir_unary(IR_NOT, lower_truth(lowering, operand));
    lower_check_arithmetic(lowering, operand.type);
    if (op == UNARY_PLUS)
        return operand.ir;
    if (operand.type->kind == TYPE_FLOAT16) {
        Value wide = widened_half(lowering, operand);
        return lower_convert(lowering, (Value){lower_unary(lowering, op, wide), wide.type},
                             operand.type);
    }
    if (operand.type->kind == TYPE_COMPLEX)
        return complex_unary(lowering, op, operand);
    if (type_is_wide_integer(operand.type))
        return wide_integer_unary(lowering, op, operand);
    if (op == UNARY_NEGATE)
        return ir_cast(operand.ir->type, ir_unary(IR_NEGATE, wrapping(operand.ir)));
    return ir_unary(IR_COMPLEMENT, operand.ir);
}

/* As in GNU C, void and functions are one byte long. */
static IrExpr *steppable(Value pointer)
{
    bool is_void = pointer.type->base->kind == TYPE_VOID;
    return is_void ? ir_cast(ir_pointer_type(IR_BYTE), pointer.ir) : pointer.ir;
}

bool lower_shares_host_memory(const Lowering *lowering)
{
    return lowering->decisions &&
           lowering->decisions->requirements & REQUIRES_UNIFIED_SHARED_MEMORY;
}

/* Where memory is shared, a function has two addresses: the host's and the device's. */
static IrExpr *comparable(Lowering *lowering, IrExpr *pointer, const Type *type)
{
    if (type->kind != TYPE_POINTER || type->base->kind != TYPE_FUNCTION ||
        pointer->kind == IR_INTEGER_CONSTANT || !lower_shares_host_memory(lowering))
        return pointer;
    return CALL_LIBRARY(lowering, "ompicc_device_function",
                        (Value){pointer, type_basic(TYPE_ULONG)})
        .ir;
}

static Value pointer_binary(Lowering *lowering, BinaryOperator op, Value left, Value right)
{
    Type *count_type = type_basic(TYPE_LONG);
    if (binary_operator_is_comparison(op)) {
        IrExpr *one = comparable(lowering, left.ir, left.type);
        IrExpr *other = comparable(lowering, lower_convert(lowering, right, left.type), left.type);
        return (Value){ir_binary(operators[op], one, other), type_basic(TYPE_INT)};
    }
    IrExpr *stride = lower_unit_count(lowering, left.type->base);
    if (right.type->kind == TYPE_POINTER) {
        IrExpr *units = ir_binary(IR_SUBTRACT, steppable(left), steppable(right));
        return (Value){ir_binary(IR_DIVIDE, ir_cast(IR_LONG, units), stride), count_type};
    }
    IrExpr *offset = ir_binary(IR_MULTIPLY, lower_convert(lowering, right, count_type), stride);
    IrExpr *moved = ir_binary(operators[op], steppable(left), offset);
    return (Value){ir_cast(lower_type(left.type), moved), type_unqualified(left.type)};
}

/* Beside a complex operand, a real one stays real (C11 6.3.1.8). */
static Value converted_operand(Lowering *lowering, Value operand, Type *type)
{
    if (type->kind == TYPE_COMPLEX && operand.type->kind != TYPE_COMPLEX)
        type = type->base;
    return (Value){lower_convert(lowering, operand, type), type};
}

Value lower_binary(Lowering *lowering, BinaryOperator op, Value left, Value right)
{
    Type *truth = type_basic(TYPE_INT);
    if (op == BINARY_LOGICAL_AND || op == BINARY_LOGICAL_OR) {
        IrExpr *first = lower_truth(lowering, left);
        return (Value){ir_binary(operators[op], first, lower_truth(lowering, right)), truth};
    }
    if (left.type->kind == TYPE_POINTER)
        return pointer_binary(lowering, op, left, right);
    if (right.type->kind == TYPE_POINTER && op == BINARY_ADD)
        return pointer_binary(lowering, op, right, left);
    if (right.type->kind == TYPE_POINTER)
        return pointer_binary(lowering, op, converted_operand(lowering, left, right.type), right);

    lower_check_arithmetic(lowering, left.type);
    lower_check_arithmetic(lowering, right.type);
    bool is_shift = op == BINARY_SHIFT_LEFT || op == BINARY_SHIFT_RIGHT;
    Type *type = is_shift ? type_promoted(left.type) : type_common(left.type, right.type);
    Type *result = binary_operator_is_comparison(op) ? truth : type;
    left = converted_operand(lowering, left, type);
    right = converted_operand(lowering, right, is_shift ? type_basic(TYPE_INT) : type);
    if (type->kind == TYPE_COMPLEX) {
        left = repeatable(lowering, left);
        return (Value){complex_binary(lowering, op, left, repeatable(lowering, right)), result};
    }
    if (type->kind == TYPE_FLOAT16) {
        left = widened_half(lowering, left);
        Value wide = lower_binary(lowering, op, left, widened_half(lowering, right));
        return (Value){lower_convert(lowering, wide, result), result};
    }
    if (type_is_wide_integer(type))
        return (Value){wide_integer_binary(lowering, op, left, right), result};
    bool can_overflow = op == BINARY_ADD || op == BINARY_SUBTRACT || op == BINARY_MULTIPLY ||
                        op == BINARY_SHIFT_LEFT;
    IrExpr *value = ir_binary(operators[op], can_overflow ? wrapping(left.ir) : left.ir, right.ir);
    return (Value){ir_cast(lower_type(result), value), result};
}

IrExpr *lower_updated(Lowering *lowering, Value before, Update update)
{
    Value own = converted_operand(lowering, before, update.computation);
    Value result = update.is_reversed ? lower_binary(lowering, update.op, update.operand, own)
                                      : lower_binary(lowering, update.op, own, update.operand);
    return lower_convert(lowering, result, before.type);
}
