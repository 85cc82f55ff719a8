/* The unary, binary, conditional and assignment operators of C11 6.5. */
#include "base/arena.h"
#include "check/expression.h"

#include <string.h>

static const char *const unary_spellings[] = {
    [UNARY_PLUS] = "+",        [UNARY_NEGATE] = "-",           [UNARY_COMPLEMENT] = "~",
    [UNARY_NOT] = "!",         [UNARY_ADDRESS] = "&",          [UNARY_DEREFERENCE] = "*",
    [UNARY_REAL] = "__real__", [UNARY_IMAGINARY] = "__imag__",
};

static bool is_pointer(const Type *type)
{
    return type->kind == TYPE_POINTER;
}

Expr *check_parentheses(Site site, Expr *inner)
{
    inner->span = site.span;
    return inner;
}

static Expr *unary_expr(Site site, UnaryOperator op, Type *type, Expr *operand)
{
    Expr *expr = expr_new(EXPR_UNARY, type, site);
    expr->unary.op = op;
    expr->unary.operand = operand;
    return expr_above(expr, operand);
}

static Expr *binary_expr(Site site, BinaryOperator op, Type *type, Expr *left, Expr *right)
{
    Expr *expr = expr_new(EXPR_BINARY, type, site);
    expr->binary.op = op;
    expr->binary.left = left;
    expr->binary.right = right;
    return expr_above(expr_above(expr, left), right);
}

/* `x ** 2` comes here as `x * *2`, and `x ^ 2` as itself. */
static const char *advice(const char *op, const Type *a, const Type *b)
{
    if (a->kind == TYPE_OPAQUE || (b && b->kind == TYPE_OPAQUE))
        return " on the device";
    if (b ? strcmp(op, "^") == 0 : strcmp(op, "*") == 0 && type_is_arithmetic(a))
        return "; if a power is meant, call pow";
    return strcmp(op, "%") == 0 && type_is_floating(a) ? "; for a remainder, call fmod" : "";
}

static Expr *reject_operand(Checker *checker, Site site, const char *op, const Type *type)
{
    return check_reject(checker, site, "'%s' cannot be applied to '%s'%s", op, type_spelling(type),
                        advice(op, type, NULL));
}

static Expr *reject_operands(Checker *checker, Site site, const char *op, const Expr *left,
                             const Expr *right)
{
    const Type *a = left->type, *b = right->type;
    return check_reject(checker, site, "'%s' cannot be applied to '%s' and '%s'%s", op,
                        type_spelling(a), type_spelling(b), advice(op, a, b));
}

static Expr *check_address(Checker *checker, Site site, Expr *operand)
{
    if (!operand->is_lvalue && operand->type->kind != TYPE_FUNCTION)
        return check_reject(checker, site, "'%s' has no address", expr_spelling(operand));
    if (expr_bit_field(operand))
        return check_reject(checker, site, "the bit-field '%s' has no address",
                            expr_spelling(operand));
    mark_address_taken(operand);
    return unary_expr(site, UNARY_ADDRESS, type_pointer(operand->type), operand);
}

static Expr *check_dereference(Checker *checker, Site site, Expr *pointer)
{
    if (!is_pointer(pointer->type))
        return reject_operand(checker, site, "*", pointer->type);
    Type *target = pointer->type->base;
    if (target->kind == TYPE_INVALID)
        return check_unsupported(site, target->problem);
    Expr *expr = unary_expr(site, UNARY_DEREFERENCE, target, pointer);
    expr->is_lvalue = target->kind != TYPE_FUNCTION && !expr_is_invalid(expr);
    return expr;
}

static Expr *check_complex_part(Checker *checker, Site site, UnaryOperator op, Expr *operand)
{
    Type *type = operand->type;
    if (type->kind == TYPE_COMPLEX) {
        Expr *part = unary_expr(site, op, type_qualified(type->base, type->qualifiers), operand);
        part->is_lvalue = operand->is_lvalue && !expr_is_invalid(part);
        return part;
    }
    if (!type_is_arithmetic(type))
        return reject_operand(checker, site, unary_spellings[op], type);
    if (op == UNARY_REAL)
        return check_parentheses(site, operand);
    Expr *zero = convert_to(integer_expr(site, type_basic(TYPE_INT), 0), type);
    return check_binary(checker, site, BINARY_COMMA, operand, zero);
}

Expr *check_unary(Checker *checker, Site site, UnaryOperator op, Expr *operand)
{
    if (expr_is_invalid(operand))
        return operand;
    switch (op) {
    case UNARY_ADDRESS:
        return check_address(checker, site, operand);
    case UNARY_DEREFERENCE:
        return check_dereference(checker, site, convert_to_value(operand));
    case UNARY_REAL:
    case UNARY_IMAGINARY:
        return check_complex_part(checker, site, op, operand);
    case UNARY_NOT:
        operand = convert_to_value(operand);
        if (type_is_scalar(operand->type))
            return unary_expr(site, op, type_basic(TYPE_INT), operand);
        break;
    case UNARY_PLUS:
    case UNARY_NEGATE:
    case UNARY_COMPLEMENT:
        operand = convert_promoted(operand);
        if (type_is_arithmetic(operand->type) &&
            !(op == UNARY_COMPLEMENT && type_is_floating(operand->type)))
            return wrap_to_precision(unary_expr(site, op, operand->type, operand));
        break;
    }
    return reject_operand(checker, site, unary_spellings[op], operand->type);
}

/* C11 6.3.1.8: an operand takes the common precision, but a real one stays real. */
static Type *in_own_domain(Type *common, const Type *operand)
{
    return common->kind == TYPE_COMPLEX && operand->kind != TYPE_COMPLEX ? common->base : common;
}

static bool takes_arithmetic_operand(BinaryOperator op, const Type *type)
{
    if (op == BINARY_MULTIPLY || op == BINARY_DIVIDE || op == BINARY_ADD || op == BINARY_SUBTRACT ||
        op == BINARY_EQUAL || op == BINARY_NOT_EQUAL)
        return type_is_arithmetic(type);
    return type_is_integer(type) || (binary_operator_is_comparison(op) && type_is_floating(type));
}

/* The types that the operands of an arithmetic operator are converted to, and that it works in. */
typedef struct {
    Type *left, *right, *common;
} Balance;

static bool balance_operands(BinaryOperator op, const Expr *left, const Expr *right,
                             Balance *balance)
{
    Type *a = promoted_type_of(left), *b = promoted_type_of(right);
    if (!takes_arithmetic_operand(op, a) || !takes_arithmetic_operand(op, b))
        return false;
    if (op == BINARY_SHIFT_LEFT || op == BINARY_SHIFT_RIGHT) {
        *balance = (Balance){a, b, a};
    } else {
        Type *common = type_common(a, b);
        *balance = (Balance){in_own_domain(common, a), in_own_domain(common, b), common};
    }
    return true;
}

/* Returns NULL if a pointer of this type can be moved by whole elements. */
static Expr *reject_stride(Checker *checker, Site site, const Type *pointer)
{
    const Type *target = pointer->base;
    if (type_problem(target))
        return check_unsupported(site, type_problem(target));
    if (target->kind != TYPE_VOID && !type_is_complete(target))
        return check_reject(checker, site, "arithmetic on a pointer to the incomplete type '%s'",
                            type_spelling(target));
    return NULL;
}

/* Returns NULL if `op` does not take these operands, of which one at least is a pointer. */
static Expr *check_pointer_operator(Checker *checker, Site site, BinaryOperator op, Expr *left,
                                    Expr *right)
{
    Expr *pointer = is_pointer(left->type) ? left : right, *other = pointer == left ? right : left;
    bool is_other_integer = type_is_integer(other->type);
    if (!is_other_integer && !is_pointer(other->type))
        return NULL;
    if (binary_operator_is_comparison(op))
        return binary_expr(site, op, type_basic(TYPE_INT), convert_to(left, pointer->type),
                           convert_to(right, pointer->type));
    if (op == BINARY_ADD ? !is_other_integer : op != BINARY_SUBTRACT || pointer != left)
        return NULL;
    Expr *rejected = reject_stride(checker, site, pointer->type);
    if (rejected)
        return rejected;
    if (is_other_integer)
        return binary_expr(site, op, pointer->type, pointer,
                           convert_to(other, type_basic(TYPE_LONG)));
    return binary_expr(site, op, type_basic(TYPE_LONG), left, convert_to(right, left->type));
}

Expr *check_binary(Checker *checker, Site site, BinaryOperator op, Expr *left, Expr *right)
{
    left = convert_to_value(left);
    right = convert_to_value(right);
    if (expr_is_invalid(left) || expr_is_invalid(right))
        return expr_is_invalid(left) ? left : right;
    if (op == BINARY_COMMA)
        return binary_expr(site, op, right->type, left, right);

    Expr *expr = NULL;
    Balance balance;
    if (op == BINARY_LOGICAL_AND || op == BINARY_LOGICAL_OR) {
        if (type_is_scalar(left->type) && type_is_scalar(right->type))
            expr = binary_expr(site, op, type_basic(TYPE_INT), left, right);
    } else if (is_pointer(left->type) || is_pointer(right->type)) {
        expr = check_pointer_operator(checker, site, op, left, right);
    } else if (balance_operands(op, left, right, &balance)) {
        Type *type = binary_operator_is_comparison(op) ? type_basic(TYPE_INT) : balance.common;
        expr = wrap_to_precision(binary_expr(site, op, type, convert_to(left, balance.left),
                                             convert_to(right, balance.right)));
    }
    return expr ? expr : reject_operands(checker, site, binary_operator_spelling(op), left, right);
}

static Type *common_pointer_type(const Expr *a, const Expr *b)
{
    if (type_is_integer(b->type) || is_null_pointer_constant(b))
        return is_pointer(a->type) ? a->type : b->type;
    if (type_is_integer(a->type) || is_null_pointer_constant(a))
        return b->type;
    Type *first = a->type->base, *second = b->type->base;
    Type *target = type_compatible(type_unqualified(first), type_unqualified(second))
                       ? (type_is_complete(first) ? first : second)
                       : type_basic(TYPE_VOID);
    return type_pointer(type_qualified(target, type_qualifiers(first) | type_qualifiers(second)));
}

/* C11 6.5.15, or NULL. */
static Type *conditional_type(const Expr *a, const Expr *b)
{
    if (type_is_arithmetic(a->type) && type_is_arithmetic(b->type))
        return type_common(promoted_type_of(a), promoted_type_of(b));
    if (a->type->kind == TYPE_VOID || b->type->kind == TYPE_VOID)
        return type_basic(TYPE_VOID);
    if ((is_pointer(a->type) || type_is_integer(a->type)) &&
        (is_pointer(b->type) || type_is_integer(b->type)))
        return common_pointer_type(a, b);
    return type_compatible(a->type, b->type) ? a->type : NULL;
}

Expr *check_conditional(Checker *checker, Site site, Expr *condition, Expr *then, Expr *otherwise)
{
    condition = check_condition(checker, condition);
    Expr *first = then ? convert_to_value(then) : condition;
    otherwise = convert_to_value(otherwise);
    if (expr_is_invalid(condition))
        return condition;
    if (expr_is_invalid(first) || expr_is_invalid(otherwise))
        return expr_is_invalid(first) ? first : otherwise;
    Type *type = conditional_type(first, otherwise);
    if (!type)
        return reject_operands(checker, site, "?:", first, otherwise);
    Expr *expr = expr_new(EXPR_CONDITIONAL, type, site);
    expr->conditional.condition = condition;
    expr->conditional.then = then ? convert_to(first, type) : NULL;
    expr->conditional.otherwise = convert_to(otherwise, type);
    return expr_above(expr_above(expr_above(expr, condition), first), otherwise);
}

/* Returns NULL if `target` can be stored to. */
static Expr *reject_target(Checker *checker, Site site, Expr *target)
{
    if (expr_is_invalid(target))
        return target;
    if (!target->is_lvalue || target->type->kind == TYPE_ARRAY || !type_is_complete(target->type))
        return check_reject(checker, site, "cannot assign to '%s'", expr_spelling(target));
    if (target->type->qualifiers & QUALIFIER_CONST)
        return check_reject(checker, site, "cannot assign to '%s', which is const",
                            expr_spelling(target));
    return NULL;
}

static Expr *assignment_expr(Site site, ExprKind kind, Expr *target, Expr *value)
{
    Expr *expr = expr_new(kind, type_unqualified(target->type), site);
    expr->assign.target = target;
    expr->assign.value = value;
    return expr;
}

Expr *check_assignment(Checker *checker, Site site, Expr *target, Expr *value)
{
    Expr *rejected = reject_target(checker, site, target);
    if (rejected)
        return rejected;
    value = convert_as_if_assigned(checker, value, target->type, "assign");
    if (expr_is_invalid(value))
        return value;
    return expr_above(expr_above(assignment_expr(site, EXPR_ASSIGN, target, value), target), value);
}

Expr *check_compound_assignment(Checker *checker, Site site, BinaryOperator op, Expr *target,
                                Expr *value)
{
    Expr *rejected = expr_is_invalid(value) ? value : reject_target(checker, site, target);
    if (rejected)
        return rejected;
    Balance balance;
    if (is_pointer(target->type) && type_is_integer(value->type) &&
        (op == BINARY_ADD || op == BINARY_SUBTRACT)) {
        rejected = reject_stride(checker, site, target->type);
        if (rejected)
            return rejected;
        balance.common = type_unqualified(target->type);
        balance.right = type_basic(TYPE_LONG);
    } else if (!balance_operands(op, target, value, &balance)) {
        return reject_operands(checker, site, arena_format("%s=", binary_operator_spelling(op)),
                               target, value);
    }
    value = convert_to(value, balance.right);
    Expr *expr = assignment_expr(site, EXPR_COMPOUND_ASSIGN, target, value);
    expr->assign.op = op;
    expr->assign.computation = balance.common;
    return expr_above(expr_above(expr, target), value);
}

Expr *check_increment(Checker *checker, Site site, Expr *target, bool is_decrement, bool is_postfix)
{
    Expr *rejected = reject_target(checker, site, target);
    if (!rejected && is_pointer(target->type))
        rejected = reject_stride(checker, site, target->type);
    if (rejected)
        return rejected;
    if (!type_is_scalar(target->type))
        return reject_operand(checker, site, is_decrement ? "--" : "++", target->type);
    Expr *expr = expr_new(EXPR_INCREMENT, type_unqualified(target->type), site);
    expr->increment.target = target;
    expr->increment.is_decrement = is_decrement;
    expr->increment.is_postfix = is_postfix;
    return expr_above(expr, target);
}
