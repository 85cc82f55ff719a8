/* Complex arithmetic, part by part. The product and the quotient of two floating ones have
 * special cases for infinities, and are calls of the device library. */
#include "lower/internal.h"

enum { REAL, IMAGINARY };

static bool is_complex(Value value)
{
    return value.type->kind == TYPE_COMPLEX;
}

static Value part_of(Value value, size_t part)
{
    if (is_complex(value))
        return (Value){pair_part(value.ir, part), value.type->base};
    return (Value){part == REAL ? ir_copy_expr(value.ir) : ir_cast(value.ir->type, ir_int(0)),
                   value.type};
}

IrExpr *complex_convert(Lowering *lowering, Value value, Type *type)
{
    if (type->kind != TYPE_COMPLEX)
        return lower_convert(lowering, part_of(value, REAL), type);
    IrExpr *real = lower_convert(lowering, part_of(value, REAL), type->base);
    IrExpr *imaginary = is_complex(value)
                            ? lower_convert(lowering, part_of(value, IMAGINARY), type->base)
                            : ir_int(0);
    return lower_pair(lowering, type, real, imaginary);
}

IrExpr *complex_unary(Lowering *lowering, UnaryOperator op, Value operand)
{
    IrExpr *real = pair_part(operand.ir, REAL);
    return lower_pair(lowering, operand.type, op == UNARY_NEGATE ? ir_unary(IR_NEGATE, real) : real,
                      ir_unary(IR_NEGATE, pair_part(operand.ir, IMAGINARY)));
}

static IrExpr *on_parts(Lowering *lowering, BinaryOperator op, Value left, Value right, size_t part)
{
    return lower_binary(lowering, op, part_of(left, part), part_of(right, part)).ir;
}

/* A real operand has no imaginary zero to add, which could change the sign of the other's. */
static IrExpr *sum(Lowering *lowering, BinaryOperator op, Value left, Value right)
{
    IrExpr *imaginary = NULL;
    if (is_complex(left) && is_complex(right))
        imaginary = on_parts(lowering, op, left, right, IMAGINARY);
    else if (is_complex(right) && op == BINARY_SUBTRACT)
        imaginary = ir_unary(IR_NEGATE, pair_part(right.ir, IMAGINARY));
    else
        imaginary = pair_part(is_complex(left) ? left.ir : right.ir, IMAGINARY);
    return lower_pair(lowering, is_complex(left) ? left.type : right.type,
                      on_parts(lowering, op, left, right, REAL), imaginary);
}

static IrExpr *scaled(Lowering *lowering, BinaryOperator op, Value number, Value factor)
{
    IrExpr *real = lower_binary(lowering, op, part_of(number, REAL), part_of(factor, REAL)).ir;
    IrExpr *imaginary =
        lower_binary(lowering, op, part_of(number, IMAGINARY), part_of(factor, REAL)).ir;
    return lower_pair(lowering, number.type, real, imaginary);
}

/* Complex integers ----------------------------------------------------------------------------- */

/* In the type of the operands, however narrow. */
static Value step(Lowering *lowering, BinaryOperator op, Value left, Value right)
{
    left.ir = ir_copy_expr(left.ir);
    right.ir = ir_copy_expr(right.ir);
    IrExpr *value = lower_convert(lowering, lower_binary(lowering, op, left, right), left.type);
    return (Value){lower_saved(lowering, "part", value), left.type};
}

/* `a * b op c` */
static Value product_and(Lowering *lowering, Value a, Value b, BinaryOperator op, Value c)
{
    return step(lowering, op, step(lowering, BINARY_MULTIPLY, a, b), c);
}

static IrExpr *integer_product(Lowering *lowering, Value left, Value right)
{
    Value a = part_of(left, REAL), b = part_of(left, IMAGINARY);
    Value c = part_of(right, REAL), d = part_of(right, IMAGINARY);
    Value real =
        product_and(lowering, a, c, BINARY_SUBTRACT, step(lowering, BINARY_MULTIPLY, b, d));
    Value imaginary =
        product_and(lowering, a, d, BINARY_ADD, step(lowering, BINARY_MULTIPLY, b, c));
    return lower_pair(lowering, right.type, real.ir, imaginary.ir);
}

static Value either(IrVariable *condition, Value first, Value second)
{
    return (Value){QUOTE_EXPR("$1 ? $2 : $3", condition, first.ir, second.ir), first.type};
}

static IrExpr *magnitude(Value part)
{
    return QUOTE_EXPR("$1 < 0 ? -$1 : $1", part.ir);
}

/* gcc divides by Smith's method, with a ratio that is truncated like any other integer. */
static IrExpr *integer_quotient(Lowering *lowering, Value left, Value right)
{
    Value a = part_of(left, REAL), b = part_of(left, IMAGINARY);
    Value c = part_of(right, REAL), d = part_of(right, IMAGINARY);
    IrVariable *is_steep =
        ir_define(&lowering->out, "is_steep", ir_binary(IR_LESS, magnitude(c), magnitude(d)));
    Value small = either(is_steep, c, d), large = either(is_steep, d, c);
    Value first = either(is_steep, a, b), second = either(is_steep, b, a);
    Value ratio = step(lowering, BINARY_DIVIDE, small, large);
    Value divisor = product_and(lowering, small, ratio, BINARY_ADD, large);
    Value real = product_and(lowering, first, ratio, BINARY_ADD, second);
    Value cross = step(lowering, BINARY_MULTIPLY, second, ratio);
    Value imaginary = step(lowering, BINARY_SUBTRACT, either(is_steep, cross, first),
                           either(is_steep, first, cross));
    real = step(lowering, BINARY_DIVIDE, real, divisor);
    return lower_pair(lowering, right.type, real.ir,
                      step(lowering, BINARY_DIVIDE, imaginary, divisor).ir);
}

/* Any operator --------------------------------------------------------------------------------- */

IrExpr *complex_binary(Lowering *lowering, BinaryOperator op, Value left, Value right)
{
    if (op == BINARY_EQUAL || op == BINARY_NOT_EQUAL)
        return ir_binary(op == BINARY_EQUAL ? IR_AND : IR_OR,
                         on_parts(lowering, op, left, right, REAL),
                         on_parts(lowering, op, left, right, IMAGINARY));
    if (op == BINARY_ADD || op == BINARY_SUBTRACT)
        return sum(lowering, op, left, right);
    if (!is_complex(right))
        return scaled(lowering, op, left, right);
    if (!is_complex(left) && op == BINARY_MULTIPLY)
        return scaled(lowering, op, right, left);
    if (type_is_complex_integer(right.type))
        return op == BINARY_MULTIPLY ? integer_product(lowering, left, right)
                                     : integer_quotient(lowering, left, right);

    static const char *const functions[2][2] = {
        {"ompicc_complex_multiply", "ompicc_complex_multiplyf"},
        {"ompicc_complex_divide", "ompicc_complex_dividef"},
    };
    const char *name = functions[op == BINARY_DIVIDE][right.type->base->kind == TYPE_FLOAT];
    return CALL_LIBRARY(lowering, name, left, right).ir;
}
