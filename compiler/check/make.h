/* Builds checked expressions for code that the compiler makes up. The operands must suit. */
#pragma once

#include "ast/unit.h"

Expr *make_integer(Type *type, int64_t value, Location at);
Expr *make_name(Decl *decl, Location at);
/* Loads an lvalue, or lets an array or a function decay. Any other expression is returned as is. */
Expr *make_value(Expr *expr);
/* The value of `expr`, converted to a scalar type. */
Expr *make_conversion(Expr *expr, Type *type);
Expr *make_unary(UnaryOperator op, Expr *operand);
Expr *make_binary(BinaryOperator op, Expr *left, Expr *right);
Expr *make_assignment(Expr *target, Expr *value);
