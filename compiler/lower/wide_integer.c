/* GNU C's __int128 as two words. What fits in an expression is expanded here; the rest is in
 * devlibs/portable/wide_integer.c. */
#include "lower/internal.h"

#include "ast/constant.h"
#include "base/arena.h"

enum { LOW, HIGH };

/* $1 and $2 are the left operand's low and high words, $3 and $4 the right's. A comparison has only
 * one template, in which the high words have the operands' sign. */
static const struct {
    const char *low, *high;
} expansions[] = {
    [BINARY_MULTIPLY] = {"$1 * $3", "ompicc_multiply_high64($1, $3) + $1 * $4 + $2 * $3"},
    [BINARY_ADD] = {"$1 + $3", "$2 + $4 + ($1 + $3 < $1)"},
    [BINARY_SUBTRACT] = {"$1 - $3", "$2 - $4 - ($1 < $3)"},
    [BINARY_LESS] = {"$2 == $4 ? $1 < $3 : $2 < $4"},
    [BINARY_GREATER] = {"$2 == $4 ? $1 > $3 : $2 > $4"},
    [BINARY_LESS_EQUAL] = {"$2 == $4 ? $1 <= $3 : $2 < $4"},
    [BINARY_GREATER_EQUAL] = {"$2 == $4 ? $1 >= $3 : $2 > $4"},
    [BINARY_EQUAL] = {"$1 == $3 && $2 == $4"},
    [BINARY_NOT_EQUAL] = {"$1 != $3 || $2 != $4"},
    [BINARY_BIT_AND] = {"$1 & $3", "$2 & $4"},
    [BINARY_BIT_XOR] = {"$1 ^ $3", "$2 ^ $4"},
    [BINARY_BIT_OR] = {"$1 | $3", "$2 | $4"},
};

static const char *const functions[] = {
    [BINARY_DIVIDE] = "divide",
    [BINARY_REMAINDER] = "remainder",
    [BINARY_SHIFT_LEFT] = "shift_left",
    [BINARY_SHIFT_RIGHT] = "shift_right",
};

static const char *function_name(const Type *wide, const char *operation)
{
    return arena_format("ompicc_%s128_%s", type_is_signed(wide) ? "int" : "uint", operation);
}

IrExpr *wide_integer_convert(Lowering *lowering, Value value, Type *type)
{
    if (type_is_floating(value.type))
        return CALL_LIBRARY(lowering, "ompicc_int128_of_double", value).ir;
    if (type_is_floating(type)) {
        const char *operation = type->kind == TYPE_FLOAT ? "to_float" : "to_double";
        return CALL_LIBRARY(lowering, function_name(value.type, operation), value).ir;
    }
    if (type_is_wide_integer(value.type))
        return ir_cast(lower_type(type), pair_part(value.ir, LOW));
    IrExpr *high =
        type_is_signed(value.type) ? QUOTE_EXPR("($1)$2 >> 63", IR_LONG, value.ir) : ir_int(0);
    return lower_pair(lowering, type, value.ir, high);
}

IrExpr *wide_integer_unary(Lowering *lowering, UnaryOperator op, Value operand)
{
    IrExpr *low = pair_part(operand.ir, LOW), *high = pair_part(operand.ir, HIGH);
    if (op == UNARY_NEGATE)
        return lower_pair(lowering, operand.type, QUOTE_EXPR("-$1", low),
                          QUOTE_EXPR("~$2 + ($1 == 0)", low, high));
    return lower_pair(lowering, operand.type, QUOTE_EXPR("~$1", low), QUOTE_EXPR("~$1", high));
}

IrExpr *wide_integer_binary(Lowering *lowering, BinaryOperator op, Value left, Value right)
{
    if (!expansions[op].low)
        return CALL_LIBRARY(lowering, function_name(left.type, functions[op]), left, right).ir;
    bool compares = binary_operator_is_comparison(op);
    IrType *high = compares && type_is_signed(left.type) ? IR_LONG : IR_WORD;
    const Hole words[] = {
        hole_of_expr(pair_part(left.ir, LOW)),
        hole_of_expr(ir_cast(high, pair_part(left.ir, HIGH))),
        hole_of_expr(pair_part(right.ir, LOW)),
        hole_of_expr(ir_cast(high, pair_part(right.ir, HIGH))),
    };
    IrExpr *low = quote_expr(expansions[op].low, words);
    return compares ? low
                    : lower_pair(lowering, left.type, low, quote_expr(expansions[op].high, words));
}

/* Constants are mostly put together from two words, by these operators. */
static bool fold(BinaryOperator op, unsigned __int128 left, unsigned __int128 right,
                 unsigned __int128 *value)
{
    const struct {
        BinaryOperator op;
        unsigned __int128 value;
    } results[] = {
        {BINARY_MULTIPLY, left * right}, {BINARY_ADD, left + right},
        {BINARY_SUBTRACT, left - right}, {BINARY_SHIFT_LEFT, left << right % 128},
        {BINARY_BIT_AND, left & right},  {BINARY_BIT_XOR, left ^ right},
        {BINARY_BIT_OR, left | right},
    };
    for (size_t i = 0; i < COUNT_OF(results); i++)
        if (results[i].op == op) {
            *value = results[i].value;
            return true;
        }
    return false;
}

bool wide_integer_constant(const Expr *expr, unsigned __int128 *value)
{
    int64_t narrow = 0;
    unsigned __int128 right = 0;
    if (constant_integer(expr, &narrow)) {
        *value = type_is_signed(expr->type) ? (unsigned __int128)narrow : (uint64_t)narrow;
        return true;
    }
    if (!type_is_wide_integer(expr->type))
        return false;
    if (expr->kind == EXPR_CAST)
        return expr->cast.kind == CAST_CONVERT && wide_integer_constant(expr->cast.operand, value);
    if (expr->kind == EXPR_UNARY && wide_integer_constant(expr->unary.operand, &right)) {
        UnaryOperator op = expr->unary.op;
        *value = op == UNARY_NEGATE ? -right : op == UNARY_COMPLEMENT ? ~right : right;
        return true;
    }
    return expr->kind == EXPR_BINARY && wide_integer_constant(expr->binary.left, value) &&
           wide_integer_constant(expr->binary.right, &right) &&
           fold(expr->binary.op, *value, right, value);
}
