/* The operators that ask about a type. All but sizeof of a variable-length array are answered here,
 * with the host's layout. */
#include "ast/constant.h"
#include "check/expression.h"

static Expr *size_expr(Site site, int64_t size)
{
    return integer_expr(site, type_basic(TYPE_ULONG), size);
}

Expr *check_sizeof_type(Checker *checker, Site site, const TypeName *name)
{
    Type *type = name->type;
    if (type_problem(type))
        return check_unsupported(site, type_problem(type));
    if (type->kind != TYPE_VOID && !type_is_complete(type))
        return check_reject(checker, site, "the incomplete type '%s' has no size",
                            type_spelling(type));
    if (!type_is_variable_length(type))
        return size_expr(site, type_size(type));
    Expr *expr = expr_new(EXPR_SIZEOF, type_basic(TYPE_ULONG), site);
    expr->size_of.type = type;
    expr->extents = name->extents;
    return expr;
}

Expr *check_sizeof_expression(Checker *checker, Site site, Expr *operand)
{
    if (expr_is_invalid(operand))
        return operand;
    if (expr_bit_field(operand))
        return check_reject(checker, site, "the bit-field '%s' has no size in bytes",
                            expr_spelling(operand));
    Expr *expr = check_sizeof_type(checker, site, &(TypeName){.type = operand->type});
    if (expr->kind != EXPR_SIZEOF)
        return expr;
    expr->size_of.operand = operand;
    return expr_above(expr, operand);
}

Expr *check_alignof_type(Site site, const Type *type)
{
    return type_problem(type) ? check_unsupported(site, type_problem(type))
                              : size_expr(site, type_alignment(type));
}

Expr *check_alignof_expression(Site site, const Expr *operand)
{
    if (operand->kind == EXPR_NAME && operand->decl->requested_alignment)
        return size_expr(site, operand->decl->requested_alignment);
    if (operand->kind == EXPR_MEMBER)
        return size_expr(site, operand->member.member->alignment);
    return check_alignof_type(site, operand->type);
}

/* The address of the member in an object at address 0, which folds unless an index varies. */
Expr *check_offsetof(Checker *checker, Site site, Type *type, DesignatorList path)
{
    Expr *null = convert_to(size_expr(site, 0), type_pointer(type));
    Expr *part = check_unary(checker, site, UNARY_DEREFERENCE, null);
    FOR_EACH (step, path) {
        Site step_site = {step->at, site.span};
        part = step->member ? check_member(checker, step_site, part, step->member)
                            : check_index(checker, step_site, part, step->first);
    }
    Expr *offset =
        convert_to(check_unary(checker, site, UNARY_ADDRESS, part), type_basic(TYPE_ULONG));
    int64_t value;
    return constant_integer(offset, &value) ? size_expr(site, value) : offset;
}

Expr *check_types_compatible(Site site, Type *a, Type *b)
{
    if (a->kind == TYPE_INVALID || b->kind == TYPE_INVALID)
        return check_unsupported(site, a->kind == TYPE_INVALID ? a->problem : b->problem);
    return integer_expr(site, type_basic(TYPE_INT),
                        type_compatible(type_unqualified(a), type_unqualified(b)));
}

/* The first match wins, since `_Float32` and `float` are one type here and two for gcc. */
Expr *check_generic(Checker *checker, Site site, Expr *control, AssociationList associations)
{
    if (expr_is_invalid(control))
        return control;
    Type *type = value_type_of(control);
    Expr *fallback = NULL;
    FOR_EACH (association, associations) {
        if (!association->type)
            fallback = association->value;
        else if (type_compatible(association->type, type))
            return check_parentheses(site, association->value);
    }
    if (!fallback)
        return check_reject(checker, site, "_Generic has no choice for '%s'", type_spelling(type));
    return check_parentheses(site, fallback);
}
