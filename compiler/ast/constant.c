/* Folds expressions. Floating operations are done in the operands' own type, because rounding a
 * wider result would round twice. What C leaves undefined is not folded. */
#include "ast/constant.h"

#include <complex.h>
#include <limits.h>
#include <math.h>

static bool set_integer(Constant *value, int64_t integer, const Type *type)
{
    *value = (Constant){CONSTANT_INTEGER, .integer = constant_wrap(integer, type)};
    return true;
}

static bool set_floating(Constant *value, long double complex number, const Type *type)
{
    *value = (Constant){CONSTANT_FLOATING, .real = constant_round(creall(number), type)};
    if (type->kind == TYPE_COMPLEX)
        value->imaginary = constant_round(cimagl(number), type);
    return true;
}

static long double complex complex_of(long double real, long double imaginary)
{
    return __builtin_complex(real, imaginary);
}

static long double complex number_of(const Constant *value)
{
    return complex_of(value->real, value->imaginary);
}

static bool is_true(const Constant *value)
{
    if (value->kind == CONSTANT_FLOATING)
        return number_of(value) != 0;
    return value->kind == CONSTANT_ADDRESS || value->integer != 0;
}

int64_t constant_wrap(int64_t value, const Type *type)
{
    if (type->kind == TYPE_BOOL)
        return value != 0;
    if (type_size(type) >= (int64_t)sizeof value)
        return value;
    int unused_bits = (int)(sizeof value - (size_t)type_size(type)) * CHAR_BIT;
    uint64_t high = (uint64_t)value << unused_bits;
    return type_is_signed(type) ? (int64_t)high >> unused_bits : (int64_t)(high >> unused_bits);
}

static long double round_to_half(long double value)
{
    enum { DIGITS = 11, LEAST_EXPONENT = -24, LARGEST = 65504 };
    int exponent = 0;
    frexpl(value, &exponent);
    exponent = exponent - DIGITS < LEAST_EXPONENT ? LEAST_EXPONENT : exponent - DIGITS;
    value = ldexpl(rintl(ldexpl(value, -exponent)), exponent);
    return fabsl(value) > LARGEST ? value * INFINITY : value;
}

uint64_t constant_whole_part(long double value)
{
    if (!(value >= -0x1p63L && value < 0x1p64L))
        return 0;
    return value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
}

static long double wrapped(uint64_t bits, const Type *type)
{
    int64_t value = constant_wrap((int64_t)bits, type);
    return type_is_signed(type) ? (long double)value : (long double)(uint64_t)value;
}

long double constant_round(long double value, const Type *type)
{
    if (type_is_complex_integer(type))
        return wrapped(constant_whole_part(value), type->base);
    TypeKind kind = type->kind == TYPE_COMPLEX ? type->base->kind : type->kind;
    if (kind == TYPE_DOUBLE)
        return (double)value;
    if (kind == TYPE_FLOAT16)
        return round_to_half(value);
    return kind < TYPE_DOUBLE ? (float)value : value;
}

static void advance(Constant *address, int64_t count, int64_t size)
{
    address->integer = (int64_t)((uint64_t)address->integer + (uint64_t)count * (uint64_t)size);
}

static bool has_fixed_address(const Decl *decl)
{
    return decl->kind == DECL_FUNCTION || decl->storage == STORAGE_STATIC;
}

static bool evaluate_address(const Expr *lvalue, Constant *value)
{
    int64_t index;
    if (lvalue->kind == EXPR_MEMBER && evaluate_address(lvalue->member.base, value)) {
        advance(value, lvalue->member.member->offset, 1);
        return true;
    }
    if (lvalue->kind == EXPR_INDEX && !type_is_variable_length(lvalue->type) &&
        constant_integer(lvalue->index.index, &index) &&
        constant_evaluate(lvalue->index.base, value)) {
        advance(value, index, type_size(lvalue->type));
        return true;
    }
    if (lvalue->kind == EXPR_UNARY && lvalue->unary.op == UNARY_DEREFERENCE)
        return constant_evaluate(lvalue->unary.operand, value);
    *value = (Constant){CONSTANT_ADDRESS, .base = lvalue};
    return lvalue->kind == EXPR_STRING ||
           (lvalue->kind == EXPR_NAME && has_fixed_address(lvalue->decl)) ||
           (lvalue->kind == EXPR_COMPOUND_LITERAL && has_fixed_address(lvalue->literal));
}

/* "text"[2] */
static bool evaluate_character(const Expr *element, Constant *value)
{
    if (!type_is_integer(element->type) || type_size(element->type) != 1 ||
        !evaluate_address(element, value) || value->kind != CONSTANT_ADDRESS ||
        value->base->kind != EXPR_STRING || (uint64_t)value->integer >= value->base->string.size)
        return false;
    return set_integer(value, value->base->string.bytes[value->integer], element->type);
}

static bool evaluate_load(const Expr *lvalue, Constant *value)
{
    if (lvalue->kind != EXPR_NAME)
        return evaluate_character(lvalue, value);
    const Initializer *initializer = lvalue->decl->initializer;
    if (!initializer || !initializer->constant)
        return false;
    *value = *initializer->constant;
    return true;
}

static bool truncate_floating(Constant *value, const Type *to)
{
    long double real = value->real;
    if (!(real >= -0x1p63L && real < (type_is_signed(to) ? 0x1p63L : 0x1p64L)))
        return false;
    int64_t whole = real < 0 ? (int64_t)real : (int64_t)(uint64_t)real;
    if (constant_wrap(whole, to) != whole || (whole < 0 && real < 0 && !type_is_signed(to)))
        return false;
    return set_integer(value, whole, to);
}

static bool convert(Constant *value, const Type *from, const Type *to)
{
    bool to_integer = type_is_integer(to) || to->kind == TYPE_POINTER;
    if (to->kind == TYPE_BOOL)
        return set_integer(value, is_true(value), to);
    switch (value->kind) {
    case CONSTANT_INTEGER:
        if (to_integer)
            return set_integer(value, value->integer, to);
        if (type_is_signed(from))
            return set_floating(value, (long double)value->integer, to);
        return set_floating(value, (long double)(uint64_t)value->integer, to);
    case CONSTANT_FLOATING:
        return to_integer ? truncate_floating(value, to)
                          : set_floating(value, number_of(value), to);
    case CONSTANT_ADDRESS:
        return to_integer && type_size(to) == type_size(from);
    }
    return false;
}

static bool evaluate_cast(const Expr *expr, Constant *value)
{
    const Expr *operand = expr->cast.operand;
    switch (expr->cast.kind) {
    case CAST_LOAD:
        return evaluate_load(operand, value);
    case CAST_ARRAY_DECAY:
    case CAST_FUNCTION_DECAY:
        return evaluate_address(operand, value);
    case CAST_CONVERT:
        return constant_evaluate(operand, value) && convert(value, operand->type, expr->type);
    case CAST_TO_VOID:
        return false;
    }
    return false;
}

static bool set_part(Constant *value, long double part, const Type *type)
{
    return type_is_integer(type) ? set_integer(value, (int64_t)constant_whole_part(part), type)
                                 : set_floating(value, part, type);
}

static bool evaluate_unary(const Expr *expr, Constant *value)
{
    if (expr->unary.op == UNARY_ADDRESS)
        return evaluate_address(expr->unary.operand, value);
    if (!constant_evaluate(expr->unary.operand, value) ||
        (value->kind == CONSTANT_ADDRESS && expr->unary.op != UNARY_NOT))
        return false;
    bool is_integer = value->kind == CONSTANT_INTEGER;
    switch (expr->unary.op) {
    case UNARY_PLUS:
        return true;
    case UNARY_NEGATE:
        return is_integer ? set_integer(value, (int64_t)(0 - (uint64_t)value->integer), expr->type)
                          : set_floating(value, -number_of(value), expr->type);
    case UNARY_COMPLEMENT:
        return is_integer
                   ? set_integer(value, ~value->integer, expr->type)
                   : set_floating(value, complex_of(value->real, -value->imaginary), expr->type);
    case UNARY_NOT:
        return set_integer(value, !is_true(value), expr->type);
    case UNARY_REAL:
        return set_part(value, value->real, expr->type);
    case UNARY_IMAGINARY:
        return set_part(value, value->imaginary, expr->type);
    case UNARY_ADDRESS:
    case UNARY_DEREFERENCE:
        return false;
    }
    return false;
}

static bool holds(BinaryOperator comparison, bool is_less, bool is_equal, bool is_greater)
{
    if (comparison == BINARY_EQUAL || comparison == BINARY_NOT_EQUAL)
        return is_equal == (comparison == BINARY_EQUAL);
    if (is_equal)
        return comparison == BINARY_LESS_EQUAL || comparison == BINARY_GREATER_EQUAL;
    return comparison == BINARY_LESS || comparison == BINARY_LESS_EQUAL ? is_less : is_greater;
}

static bool fold_integers(BinaryOperator op, const Type *type, uint64_t a, uint64_t b,
                          uint64_t *result)
{
    bool is_signed = type_is_signed(type);
    switch (op) {
    case BINARY_MULTIPLY:
        *result = a * b;
        return true;
    case BINARY_DIVIDE:
    case BINARY_REMAINDER:
        if (b == 0 || (is_signed && (int64_t)a == INT64_MIN && (int64_t)b == -1))
            return false;
        *result = is_signed ? (uint64_t)((int64_t)a / (int64_t)b) : a / b;
        if (op == BINARY_REMAINDER)
            *result = a - *result * b;
        return true;
    case BINARY_ADD:
        *result = a + b;
        return true;
    case BINARY_SUBTRACT:
        *result = a - b;
        return true;
    case BINARY_SHIFT_LEFT:
    case BINARY_SHIFT_RIGHT:
        if (b >= (uint64_t)type_size(type) * CHAR_BIT)
            return false;
        if (op == BINARY_SHIFT_LEFT)
            *result = a << b;
        else
            *result = is_signed ? (uint64_t)((int64_t)a >> b) : a >> b;
        return true;
    case BINARY_LESS:
    case BINARY_GREATER:
    case BINARY_LESS_EQUAL:
    case BINARY_GREATER_EQUAL:
    case BINARY_EQUAL:
    case BINARY_NOT_EQUAL: {
        bool is_less = is_signed ? (int64_t)a < (int64_t)b : a < b;
        *result = holds(op, is_less, a == b, !is_less);
        return true;
    }
    case BINARY_BIT_AND:
        *result = a & b;
        return true;
    case BINARY_BIT_XOR:
        *result = a ^ b;
        return true;
    case BINARY_BIT_OR:
        *result = a | b;
        return true;
    case BINARY_LOGICAL_AND:
    case BINARY_LOGICAL_OR:
    case BINARY_COMMA:
        return false;
    }
    return false;
}

#define ARITHMETIC(op, a, b)                                                                       \
    ((op) == BINARY_ADD        ? (a) + (b)                                                         \
     : (op) == BINARY_SUBTRACT ? (a) - (b)                                                         \
     : (op) == BINARY_MULTIPLY ? (a) * (b)                                                         \
                               : (a) / (b))

static long double fold_reals(BinaryOperator op, const Type *type, long double a, long double b)
{
    if (type->kind == TYPE_FLOAT)
        return ARITHMETIC(op, (float)a, (float)b);
    if (type->kind == TYPE_DOUBLE)
        return ARITHMETIC(op, (double)a, (double)b);
    return ARITHMETIC(op, a, b);
}

/* A real operand is not widened to complex first, so that infinities and zeros keep their signs. */
static long double complex fold_complex(const Expr *expr, const Constant *a, const Constant *b)
{
    BinaryOperator op = expr->binary.op;
    if (expr->binary.left->type->kind != TYPE_COMPLEX)
        return ARITHMETIC(op, a->real, number_of(b));
    if (expr->binary.right->type->kind != TYPE_COMPLEX)
        return ARITHMETIC(op, number_of(a), b->real);
    return ARITHMETIC(op, number_of(a), number_of(b));
}

static bool fold_floating(const Expr *expr, Constant *a, const Constant *b)
{
    BinaryOperator op = expr->binary.op;
    if (binary_operator_is_comparison(op)) {
        bool is_equal = number_of(a) == number_of(b);
        return set_integer(
            a, holds(op, isless(a->real, b->real), is_equal, isgreater(a->real, b->real)),
            expr->type);
    }
    if (expr->type->kind == TYPE_COMPLEX)
        return set_floating(a, fold_complex(expr, a, b), expr->type);
    return set_floating(a, fold_reals(op, expr->type, a->real, b->real), expr->type);
}

static bool fold_complex_integers(const Expr *expr, Constant *a, const Constant *b)
{
    uint64_t real[2], imaginary[2];
    for (size_t i = 0; i < 2; i++) {
        const Constant *operand = i ? b : a;
        bool is_real = operand->kind == CONSTANT_INTEGER;
        if (operand->kind == CONSTANT_ADDRESS)
            return false;
        real[i] = is_real ? (uint64_t)operand->integer : constant_whole_part(operand->real);
        imaginary[i] = is_real ? 0 : constant_whole_part(operand->imaginary);
    }
    BinaryOperator op = expr->binary.op;
    if (binary_operator_is_comparison(op))
        return set_integer(
            a, holds(op, false, real[0] == real[1] && imaginary[0] == imaginary[1], false),
            expr->type);
    if (op == BINARY_DIVIDE)
        return false;
    bool is_product = op == BINARY_MULTIPLY;
    uint64_t first =
        ARITHMETIC(op, real[0], real[1]) - (is_product ? imaginary[0] * imaginary[1] : 0);
    uint64_t second = is_product ? real[0] * imaginary[1] + imaginary[0] * real[1]
                                 : ARITHMETIC(op, imaginary[0], imaginary[1]);
    const Type *part = expr->type->base;
    return set_floating(a, complex_of(wrapped(first, part), wrapped(second, part)), expr->type);
}

static bool have_same_base(const Constant *a, const Constant *b)
{
    if (!a->base || !b->base)
        return a->base == b->base;
    return a->base->kind == EXPR_NAME && b->base->kind == EXPR_NAME &&
           a->base->decl == b->base->decl;
}

/* A sum or difference whose left operand is a pointer, or an address cast to an integer. */
static bool fold_addresses(const Expr *expr, Constant *a, const Constant *b)
{
    const Type *left = expr->binary.left->type;
    int64_t size = left->kind == TYPE_POINTER ? type_size(left->base) : 1;
    if (size == 0)
        return false;
    bool is_difference = expr->binary.op == BINARY_SUBTRACT;
    if (expr->binary.right->type->kind != TYPE_POINTER && b->kind == CONSTANT_INTEGER) {
        advance(a, b->integer, is_difference ? -size : size);
        return true;
    }
    if (!is_difference || !have_same_base(a, b))
        return false;
    advance(a, b->integer, -1);
    return set_integer(a, a->integer / size, expr->type);
}

static bool evaluate_binary(const Expr *expr, Constant *value)
{
    BinaryOperator op = expr->binary.op;
    const Type *left = expr->binary.left->type;
    bool is_logical = op == BINARY_LOGICAL_AND || op == BINARY_LOGICAL_OR;
    if (op == BINARY_COMMA || !constant_evaluate(expr->binary.left, value))
        return false;
    if (is_logical && is_true(value) == (op == BINARY_LOGICAL_OR))
        return set_integer(value, is_true(value), expr->type);
    Constant right;
    if (!constant_evaluate(expr->binary.right, &right))
        return false;
    if (is_logical)
        return set_integer(value, is_true(&right), expr->type);
    if (type_is_complex_integer(left) || type_is_complex_integer(expr->binary.right->type))
        return fold_complex_integers(expr, value, &right);
    if (value->kind == CONSTANT_FLOATING)
        return fold_floating(expr, value, &right);
    if ((op == BINARY_ADD || op == BINARY_SUBTRACT) &&
        (left->kind == TYPE_POINTER || value->kind == CONSTANT_ADDRESS))
        return fold_addresses(expr, value, &right);
    uint64_t result;
    return value->kind == CONSTANT_INTEGER && right.kind == CONSTANT_INTEGER &&
           fold_integers(op, left, (uint64_t)value->integer, (uint64_t)right.integer, &result) &&
           set_integer(value, (int64_t)result, expr->type);
}

static bool evaluate_conditional(const Expr *expr, Constant *value)
{
    if (!constant_evaluate(expr->conditional.condition, value))
        return false;
    if (!is_true(value))
        return constant_evaluate(expr->conditional.otherwise, value);
    if (!expr->conditional.then)
        return convert(value, expr->conditional.condition->type, expr->type);
    return constant_evaluate(expr->conditional.then, value);
}

static bool evaluate_complex(const Expr *expr, Constant *value)
{
    Constant imaginary;
    return constant_evaluate(expr->binary.left, value) &&
           constant_evaluate(expr->binary.right, &imaginary) &&
           set_floating(value, complex_of(value->real, imaginary.real), expr->type);
}

/* Whether a Constant can hold every value of the type. */
static bool is_representable(const Type *type)
{
    TypeKind kind = type->kind == TYPE_COMPLEX ? type->base->kind : type->kind;
    return type_is_scalar(type) && kind != TYPE_INT128 && kind != TYPE_UINT128 &&
           kind != TYPE_FLOAT128;
}

bool constant_evaluate(const Expr *expr, Constant *value)
{
    if (!is_representable(expr->type) || expr->extents.count)
        return false;
    switch (expr->kind) {
    case EXPR_INTEGER:
        return set_integer(value, (int64_t)expr->integer, expr->type);
    case EXPR_FLOATING:
        if (expr->type->kind == TYPE_COMPLEX)
            return set_floating(value, complex_of(0, expr->floating), expr->type);
        return set_floating(value, expr->floating, expr->type);
    case EXPR_NAME:
        return evaluate_load(expr, value);
    case EXPR_UNARY:
        return evaluate_unary(expr, value);
    case EXPR_BINARY:
        return evaluate_binary(expr, value);
    case EXPR_CONDITIONAL:
        return evaluate_conditional(expr, value);
    case EXPR_CAST:
        return evaluate_cast(expr, value);
    case EXPR_COMPLEX:
        return evaluate_complex(expr, value);
    case EXPR_STRING:
    case EXPR_ASSIGN:
    case EXPR_COMPOUND_ASSIGN:
    case EXPR_INCREMENT:
    case EXPR_CALL:
    case EXPR_INDEX:
    case EXPR_MEMBER:
    case EXPR_COMPOUND_LITERAL:
    case EXPR_STATEMENT:
    case EXPR_SIZEOF:
    case EXPR_VA_ARG:
    case EXPR_SECTION:
    case EXPR_INVALID:
        return false;
    }
    return false;
}

bool constant_integer(const Expr *expr, int64_t *value)
{
    Constant constant;
    if (!type_is_integer(expr->type) || !constant_evaluate(expr, &constant) ||
        constant.kind != CONSTANT_INTEGER)
        return false;
    *value = constant.integer;
    return true;
}
