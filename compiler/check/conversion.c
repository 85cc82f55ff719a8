/* The conversions of C11 6.3, each made explicit as an EXPR_CAST. */
#include "ast/constant.h"
#include "base/arena.h"
#include "check/expression.h"

#include <limits.h>

static Expr *cast_expr(CastKind kind, Type *type, Expr *operand)
{
    Expr *expr = expr_new(EXPR_CAST, type, expr_site(operand));
    expr->cast.kind = kind;
    expr->cast.operand = operand;
    expr->depth = operand->depth + 1;
    return expr;
}

void mark_address_taken(Expr *lvalue)
{
    while (lvalue->kind == EXPR_MEMBER ||
           (lvalue->kind == EXPR_UNARY && lvalue->unary.op != UNARY_DEREFERENCE))
        lvalue = lvalue->kind == EXPR_MEMBER ? lvalue->member.base : lvalue->unary.operand;
    if (lvalue->kind == EXPR_NAME)
        lvalue->decl->is_address_taken = true;
    else if (lvalue->kind == EXPR_COMPOUND_LITERAL)
        lvalue->literal->is_address_taken = true;
}

Type *value_type_of(const Expr *expr)
{
    if (expr->type->kind == TYPE_ARRAY)
        return type_pointer(expr->type->base);
    if (expr->type->kind == TYPE_FUNCTION)
        return type_pointer(expr->type);
    return type_unqualified(expr->type);
}

Expr *convert_to_value(Expr *expr)
{
    if (expr->type->kind == TYPE_FUNCTION)
        return cast_expr(CAST_FUNCTION_DECAY, value_type_of(expr), expr);
    if (expr->type->kind == TYPE_ARRAY) {
        mark_address_taken(expr);
        return cast_expr(CAST_ARRAY_DECAY, value_type_of(expr), expr);
    }
    if (!expr->is_lvalue)
        return expr;
    if (expr->type->kind == TYPE_VOID) { /* `*p` with a void pointer reads nothing. */
        Expr *evaluated = expr->kind == EXPR_UNARY
                              ? expr->unary.operand
                              : integer_expr(expr_site(expr), type_basic(TYPE_INT), 0);
        return cast_expr(CAST_TO_VOID, type_basic(TYPE_VOID), evaluated);
    }
    return cast_expr(CAST_LOAD, value_type_of(expr), expr);
}

/* The bit-field whose value `expr` gives, or NULL. */
static const Member *source_bit_field(const Expr *expr)
{
    if (expr->kind == EXPR_CAST && expr->cast.kind == CAST_LOAD)
        return expr_bit_field(expr->cast.operand);
    if (expr_stored_place(expr))
        return expr_bit_field(expr_stored_place(expr));
    if (expr->kind == EXPR_BINARY && expr->binary.op == BINARY_COMMA)
        return source_bit_field(expr->binary.right);
    return expr_bit_field(expr);
}

/* gcc computes with a bit-field that is wider than int in exactly its own number of bits, and clang
 * in its declared type. */
static Type *wide_bit_field_type(const Member *field)
{
    Type *type = type_basic(field->type->kind);
    if (layout_options.is_clang || field->bit_width >= type_size(type_basic(TYPE_LONG)) * CHAR_BIT)
        return type;
    return NEW(Type, .kind = type->kind, .precision = field->bit_width);
}

Type *promoted_type_of(const Expr *expr)
{
    const int int_width = (int)type_size(type_basic(TYPE_INT)) * CHAR_BIT;
    const Member *field = source_bit_field(expr);
    if (!field)
        return type_promoted(value_type_of(expr));
    if (field->bit_width > int_width)
        return wide_bit_field_type(field);
    bool fits_int = field->bit_width < int_width || type_is_signed(field->type);
    return type_basic(fits_int ? TYPE_INT : TYPE_UINT);
}

Expr *wrap_to_precision(Expr *value)
{
    Type *type = value->type;
    if (!type->precision || type_is_signed(type))
        return value;
    Expr *wrapped = expr_new(EXPR_BINARY, type, expr_site(value));
    wrapped->binary.op = BINARY_BIT_AND;
    wrapped->binary.left = value;
    wrapped->binary.right =
        integer_expr(expr_site(value), type, (int64_t)((UINT64_C(1) << type->precision) - 1));
    return expr_above(wrapped, value);
}

Expr *convert_promoted(Expr *expr)
{
    expr = convert_to_value(expr);
    return type_is_integer(expr->type) ? convert_to(expr, promoted_type_of(expr)) : expr;
}

/* Pointers to variable-length arrays can be compatible and still step by different sizes. */
static bool needs_no_conversion(const Type *from, const Type *to)
{
    for (; from != to && from->kind == to->kind && from->base; from = from->base, to = to->base) {
        if (from->kind == TYPE_FUNCTION)
            break;
        if (from->qualifiers != to->qualifiers ||
            (from->kind == TYPE_ARRAY &&
             (from->array.length != to->array.length || from->array.extent != to->array.extent)))
            return false;
    }
    return type_compatible(from, to) && from->precision == to->precision;
}

Expr *convert_to(Expr *expr, Type *type)
{
    expr = convert_to_value(expr);
    type = type_unqualified(type);
    if (expr_is_invalid(expr) || needs_no_conversion(expr->type, type))
        return expr;
    Expr *converted = cast_expr(type->kind == TYPE_VOID ? CAST_TO_VOID : CAST_CONVERT, type, expr);
    return type_is_signed(expr->type) ? wrap_to_precision(converted) : converted;
}

bool is_null_pointer_constant(const Expr *value)
{
    const Type *target = value->type->base;
    if (value->type->kind == TYPE_POINTER && value->kind == EXPR_CAST &&
        target->kind == TYPE_VOID && !target->qualifiers)
        value = value->cast.operand;
    int64_t integer;
    return constant_integer(value, &integer) && integer == 0;
}

/* Like gcc 12, it lets pointers mix with integers and with each other. */
static bool is_convertible(const Type *from, const Type *to)
{
    if (from->kind == TYPE_POINTER)
        return to->kind == TYPE_POINTER || type_is_integer(to);
    if (to->kind == TYPE_POINTER)
        return type_is_integer(from);
    if (type_is_arithmetic(from))
        return type_is_arithmetic(to);
    return from->kind != TYPE_VOID && type_compatible(from, to);
}

Expr *convert_as_if_assigned(Checker *checker, Expr *expr, Type *type, const char *action)
{
    expr = convert_to_value(expr);
    if (expr_is_invalid(expr))
        return expr;
    if (type_problem(type))
        return check_unsupported(expr_site(expr), type_problem(type));
    if (!is_convertible(expr->type, type_unqualified(type)))
        return check_reject(checker, expr_site(expr), "cannot %s '%s' where '%s' is expected",
                            action, type_spelling(expr->type), type_spelling(type));
    return convert_to(expr, type);
}

Expr *check_condition(Checker *checker, Expr *expr)
{
    expr = convert_to_value(expr);
    if (expr_is_invalid(expr) || type_is_scalar(expr->type))
        return expr;
    return check_reject(checker, expr_site(expr), "a condition cannot have type '%s'",
                        type_spelling(expr->type));
}

/* GNU C: `(union u)x` is `(union u){.member = x}`, for the member that has the type of `x`. */
static Expr *cast_to_union(Checker *checker, Site site, Type *type, Expr *value)
{
    FOR_EACH (member, type->record->members) {
        if ((*member)->is_bit_field ||
            !type_compatible(type_unqualified((*member)->type), value->type))
            continue;
        Initializer *initializer = NEW(Initializer, .span = site.span);
        LIST_PUSH(initializer->items, (InitializerItem){.type = value->type, .value = value});
        return convert_to_value(literal_expr(checker, site, type, initializer));
    }
    return check_reject(checker, site, "'%s' has no member of type '%s'", type_spelling(type),
                        type_spelling(value->type));
}

Expr *check_cast(Checker *checker, Site site, const TypeName *name, Expr *operand)
{
    Type *type = type_unqualified(name->type);
    operand = convert_to_value(operand);
    if (expr_is_invalid(operand))
        return operand;
    if (type_problem(type))
        return check_unsupported(site, type_problem(type));
    if (type->kind != TYPE_VOID && !is_convertible(operand->type, type)) {
        if (type->kind == TYPE_UNION)
            return cast_to_union(checker, site, type, operand);
        return check_reject(checker, site, "cannot cast '%s' to '%s'", type_spelling(operand->type),
                            type_spelling(type));
    }
    Expr *expr = cast_expr(type->kind == TYPE_VOID ? CAST_TO_VOID : CAST_CONVERT, type, operand);
    expr->at = site.at;
    expr->span = site.span;
    expr->extents = name->extents;
    expr->cast.is_explicit = true;
    return expr_above(expr, operand);
}

const char *check_integer_constant(Checker *checker, Expr *expr, const char *what, int64_t *value)
{
    expr = convert_to_value(expr);
    if (expr_is_invalid(expr))
        return expr->problem;
    if (constant_integer(expr, value))
        return NULL;
    return check_problem(checker, expr->at, "%s must be an integer constant", what);
}
