/* Checked expressions. Each has a type, and every conversion is an EXPR_CAST, so that the operands
 * of an operator already have the types it works in. An lvalue is read only by CAST_LOAD.
 * Parentheses, `__extension__`, _Generic, __builtin_choose_expr and __builtin_tgmath leave no node
 * of their own; enumerators, _Alignof, offsetof and a fixed sizeof are EXPR_INTEGER. */
#pragma once

#include "ast/type.h"
#include "base/library.h"

typedef enum {
    EXPR_INTEGER,
    EXPR_FLOATING, /* With a complex type it is imaginary: `2.0i`. */
    EXPR_STRING,
    EXPR_NAME, /* A variable, parameter or function. */
    EXPR_UNARY,
    EXPR_BINARY,
    EXPR_ASSIGN,
    EXPR_COMPOUND_ASSIGN,
    EXPR_INCREMENT, /* ++ and --, before or after. */
    EXPR_CONDITIONAL,
    EXPR_CAST,
    EXPR_CALL,
    EXPR_INDEX,
    EXPR_MEMBER, /* `p->m` is `(*p).m`. */
    EXPR_COMPOUND_LITERAL,
    EXPR_STATEMENT, /* ({ ... }) */
    EXPR_SIZEOF,    /* Of a variable-length array only. */
    EXPR_COMPLEX,   /* __builtin_complex(binary.left, binary.right) */
    EXPR_VA_ARG,    /* unary.operand is the va_list. */
    EXPR_SECTION,   /* base[lower:length:stride], in a directive only. */
    EXPR_INVALID,   /* Not understood: an error if it must run on the device. */
} ExprKind;

typedef enum {
    UNARY_PLUS,
    UNARY_NEGATE,
    UNARY_COMPLEMENT, /* The conjugate of a complex operand. */
    UNARY_NOT,        /* Of any scalar; gives int. */
    UNARY_ADDRESS,
    UNARY_DEREFERENCE,
    UNARY_REAL, /* The operand is complex. An lvalue if the operand is one. */
    UNARY_IMAGINARY,
} UnaryOperator;

/* Arithmetic operands have the same type, except that the operands of a shift are promoted apart,
 * and a real operand beside a complex one stays real, of the same precision. In pointer arithmetic
 * the pointer is on the left and the count is converted to long. `&&` and `||` take any scalars. */
#define BINARY_OPERATORS(X)                                                                        \
    X(MULTIPLY, "*")                                                                               \
    X(DIVIDE, "/")                                                                                 \
    X(REMAINDER, "%")                                                                              \
    X(ADD, "+")                                                                                    \
    X(SUBTRACT, "-")                                                                               \
    X(SHIFT_LEFT, "<<")                                                                            \
    X(SHIFT_RIGHT, ">>")                                                                           \
    X(LESS, "<")                                                                                   \
    X(GREATER, ">")                                                                                \
    X(LESS_EQUAL, "<=")                                                                            \
    X(GREATER_EQUAL, ">=")                                                                         \
    X(EQUAL, "==")                                                                                 \
    X(NOT_EQUAL, "!=")                                                                             \
    X(BIT_AND, "&")                                                                                \
    X(BIT_XOR, "^")                                                                                \
    X(BIT_OR, "|")                                                                                 \
    X(LOGICAL_AND, "&&")                                                                           \
    X(LOGICAL_OR, "||")                                                                            \
    X(COMMA, ",")

typedef enum {
#define X(name, spelling) BINARY_##name,
    BINARY_OPERATORS(X)
#undef X
} BinaryOperator;

typedef enum {
    CAST_LOAD,           /* Reads an lvalue. */
    CAST_ARRAY_DECAY,    /* To the address of the first element. */
    CAST_FUNCTION_DECAY, /* To the function's address. */
    CAST_CONVERT,        /* Between scalar types, or to the operand's own type. */
    CAST_TO_VOID,
} CastKind;

struct Expr {
    ExprKind kind;
    Location at; /* Of the operator, if there is one. */
    Span span;   /* With any parentheses around it. */
    Type *type;  /* Qualified only if it is an lvalue. */
    bool is_lvalue;
    int depth;          /* Of the tree below it, which is limited so that walkers may recurse. */
    ExtentList extents; /* Declared by the type name in it, and evaluated first. */
    union {
        uint64_t integer;     /* Extended from its type's width as that type's sign says. */
        long double floating; /* Rounded to its type. */
        struct {
            const char *bytes; /* As in memory, with the terminator: `type_size(type)` bytes. */
            size_t size;
        } string;
        Decl *decl;
        struct {
            UnaryOperator op;
            Expr *operand;
        } unary;
        struct {
            BinaryOperator op;
            Expr *left, *right;
        } binary;
        /* EXPR_ASSIGN: `value` has the target's type. EXPR_COMPOUND_ASSIGN: the target's value is
         * converted to `computation`, combined with `value` as by EXPR_BINARY, and converted back.
         */
        struct {
            BinaryOperator op;
            Expr *target, *value;
            Type *computation;
        } assign;
        struct {
            Expr *target;
            bool is_decrement, is_postfix;
        } increment;
        /* `condition` is any scalar. In GNU's `a ?: b`, `then` is NULL: the value of `condition`,
         * converted to the result's type. */
        struct {
            Expr *condition, *then, *otherwise;
        } conditional;
        struct {
            CastKind kind;
            Expr *operand;
            bool is_explicit;
        } cast;
        /* `callee` is a pointer to a function; see `expr_called_function`. The arguments of a
         * type-generic builtin (__builtin_isnan, __atomic_load_n) are loaded but not promoted. */
        struct {
            Expr *callee;
            ExprList arguments;
        } call;
        struct {
            Expr *base;  /* A pointer. */
            Expr *index; /* Converted to long. */
        } index;
        struct {
            Expr *base; /* A struct or union, not loaded; it need not be an lvalue. */
            Member *member;
        } member;
        Decl *literal; /* A nameless variable with an initializer; static at file scope. */
        /* `value` is the last statement's, loaded, and is not in `body`. NULL if the type is void.
         */
        struct {
            Stmt *body;
            Expr *value;
        } statement;
        struct {
            Type *type;
            Expr *operand; /* NULL for sizeof(type). Not loaded. */
        } size_of;
        /* An lvalue of the element's type, so that it can be the base of the next dimension.
         * `base` is as written: an array or a pointer, neither loaded nor decayed. The bounds are
         * converted to long, and NULL where they are omitted. */
        struct {
            Expr *base, *lower, *length, *stride;
        } section;
        const char *problem; /* A whole message. */
    };
};

const char *binary_operator_spelling(BinaryOperator op);
bool binary_operator_is_comparison(BinaryOperator op);

/* The expression as it was written, without the implicit casts around it. */
Expr *expr_without_implicit_casts(const Expr *expr);
/* The variable or function that `expr` names, under any implicit casts, or NULL. */
Decl *expr_named_decl(const Expr *expr);
/* The function that a call names, or NULL if it calls through a pointer. */
Decl *expr_called_function(const Expr *call);
/* Whether `expr` is a call of a library's function that has any of these `LibraryProperty`. */
bool expr_calls_library(const Expr *expr, unsigned properties);
/* The lvalue that an assignment or an increment stores in, or NULL. */
Expr *expr_stored_place(const Expr *expr);
/* The `p` of `*p` or `p[i]`, or NULL. */
Expr *expr_dereferenced_pointer(const Expr *expr);
/* The bit-field that `expr` designates, or NULL. */
Member *expr_bit_field(const Expr *expr);
/* Whether two expressions, which may be NULL, have the same operators and operands. */
bool expr_same(const Expr *a, const Expr *b);
/* The source text on one line, without line markers. */
const char *expr_spelling(const Expr *expr);
