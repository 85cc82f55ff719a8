/* The values of constant expressions. Like gcc, it folds more than C requires, such as the value of
 * a `const` scalar with a constant initializer. It reports nothing. */
#pragma once

#include "ast/unit.h"

typedef enum { CONSTANT_INTEGER, CONSTANT_FLOATING, CONSTANT_ADDRESS } ConstantKind;

typedef struct Constant {
    ConstantKind kind;
    /* CONSTANT_INTEGER: the value, extended as its type's sign says; also a pointer made from a
     * number. CONSTANT_ADDRESS: the offset in bytes from `base`. */
    int64_t integer;
    long double real, imaginary; /* Rounded to the expression's type. */
    /* An EXPR_STRING, or the EXPR_NAME or EXPR_COMPOUND_LITERAL of a function or static object. */
    const Expr *base;
} Constant;

/* Each returns false if `expr` is not such a constant. */
bool constant_evaluate(const Expr *expr, Constant *value);
bool constant_integer(const Expr *expr, int64_t *value);

/* `value` converted to an integer type. */
int64_t constant_wrap(int64_t value, const Type *type);
/* `value` rounded to a floating type. */
long double constant_round(long double value, const Type *type);
/* The bits of a part of a complex integer, which is a CONSTANT_FLOATING. */
uint64_t constant_whole_part(long double value);
