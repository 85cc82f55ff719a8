/* Checks expressions. Operands are passed as they were written: not loaded, not decayed. */
#pragma once

#include "check/checker.h"

/* A type in an expression, with the array lengths that it makes the expression evaluate. */
typedef struct {
    Type *type;
    ExtentList extents;
} TypeName;

/* `.member`, `[first]` or `[first ... last]`, in an initializer or in offsetof. */
typedef struct {
    Location at;
    const char *member;
    Expr *first, *last;
} Designator;

typedef LIST(Designator) DesignatorList;

typedef struct {
    Type *type; /* NULL for `default`. */
    Expr *value;
} Association;

typedef LIST(Association) AssociationList;
typedef LIST(Member *) MemberPath;
typedef LIST(Span) SpanList;

/* literal.c */

Expr *check_number(Checker *checker, Site site, const char *text);
Expr *check_character(Checker *checker, Site site);
/* Adjacent string literals, each with its prefix and quotes. */
Expr *check_string(Checker *checker, Site site, SpanList pieces);
/* The bytes that a plain string literal stands for. */
const char *string_contents(Span literal);
Expr *integer_expr(Site site, Type *type, int64_t value);
Expr *floating_expr(Site site, Type *type, long double value);
Expr *string_expr(Site site, const char *text);

/* conversion.c */

/* Loads an lvalue, or lets an array or a function decay. */
Expr *convert_to_value(Expr *expr);
/* The type that `expr` has once it is loaded or has decayed. */
Type *value_type_of(const Expr *expr);
/* The value after the integer promotions, which depend on the width of a bit-field. */
Expr *convert_promoted(Expr *expr);
Type *promoted_type_of(const Expr *expr);
/* Drops the bits of an unsigned result that lie beyond its type's `precision`. */
Expr *wrap_to_precision(Expr *value);
/* The value in another scalar type, or void. */
Expr *convert_to(Expr *expr, Type *type);
/* C11 6.5.16.1. `action` is "assign", "pass", "return" or "store". */
Expr *convert_as_if_assigned(Checker *checker, Expr *expr, Type *type, const char *action);
bool is_null_pointer_constant(const Expr *value);
void mark_address_taken(Expr *lvalue);
Expr *check_condition(Checker *checker, Expr *expr);
Expr *check_cast(Checker *checker, Site site, const TypeName *name, Expr *operand);
/* Returns NULL, or why `expr` is not an integer constant. `what` is the subject of that sentence.
 */
const char *check_integer_constant(Checker *checker, Expr *expr, const char *what, int64_t *value);

/* operator.c */

Expr *check_parentheses(Site site, Expr *inner);
Expr *check_unary(Checker *checker, Site site, UnaryOperator op, Expr *operand);
Expr *check_binary(Checker *checker, Site site, BinaryOperator op, Expr *left, Expr *right);
Expr *check_conditional(Checker *checker, Site site, Expr *condition, Expr *then, Expr *otherwise);
Expr *check_assignment(Checker *checker, Site site, Expr *target, Expr *value);
Expr *check_compound_assignment(Checker *checker, Site site, BinaryOperator op, Expr *target,
                                Expr *value);
Expr *check_increment(Checker *checker, Site site, Expr *target, bool is_decrement,
                      bool is_postfix);

/* access.c */

/* With `is_called`, a name that is not declared is a builtin or an implicit function. */
Expr *check_name(Checker *checker, Site site, const char *name, bool is_called);
Expr *name_expr(Site site, Decl *decl);
/* A compound literal. */
Expr *literal_expr(const Checker *checker, Site site, Type *type, Initializer *initializer);
Expr *check_index(Checker *checker, Site site, Expr *base, Expr *index);
Expr *check_section(Checker *checker, Site site, Expr *base, Expr *lower, Expr *length,
                    Expr *stride);
Expr *check_member(Checker *checker, Site site, Expr *base, const char *name);
Expr *check_arrow(Checker *checker, Site site, Expr *pointer, const char *name);
/* Finds `name`, through anonymous members. Returns NULL, or why `type` has no such member. */
const char *check_member_path(Checker *checker, Location at, const Type *type, const char *name,
                              MemberPath *path);

/* call.c */

Expr *check_call(Checker *checker, Site site, Expr *callee, ExprList arguments);
/* A call whose arguments are already converted. */
Expr *call_expr(Site site, Type *result, Expr *callee, ExprList arguments);
Expr *check_va_arg(Site site, Expr *list, const TypeName *name);

/* type_query.c */

Expr *check_sizeof_type(Checker *checker, Site site, const TypeName *name);
Expr *check_sizeof_expression(Checker *checker, Site site, Expr *operand);
Expr *check_alignof_type(Site site, const Type *type);
Expr *check_alignof_expression(Site site, const Expr *operand);
Expr *check_offsetof(Checker *checker, Site site, Type *type, DesignatorList path);
Expr *check_types_compatible(Site site, Type *a, Type *b);
Expr *check_generic(Checker *checker, Site site, Expr *control, AssociationList associations);
