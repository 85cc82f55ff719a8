/* Functions that become a few operators, and so need no call: the type-generic builtins behind
 * math.h's macros, stdarg.h, the hints that GNU C offers, and the smallest library functions. */
#include "lower/internal.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct Intrinsic Intrinsic;
typedef Value Expander(Lowering *lowering, const Intrinsic *intrinsic, Expr *call);

struct Intrinsic {
    const char *name;
    size_t least, most; /* Arguments. */
    Expander *expand;
    const char *formula;
    int detail;
};

static Value int_value(IrExpr *value)
{
    return (Value){value, type_basic(TYPE_INT)};
}

static Value argument_as(Lowering *lowering, Expr *argument, Type *type)
{
    IrExpr *value = lower_convert(lowering, lower_typed(lowering, argument), type);
    return (Value){ir_is_place(value) ? value : lower_repeatable(lowering, "operand", value), type};
}

/* Numbers -------------------------------------------------------------------------------------- */

/* In the formula, $1 is the last argument but `detail`, $2 its magnitude, $3 infinity, $4 the
 * smallest normal number, and $5 and on the arguments from the first. */
static Value classify(Lowering *lowering, const Intrinsic *intrinsic, Expr *call)
{
    ExprList arguments = call->call.arguments;
    size_t tested = arguments.count - 1 - (size_t)intrinsic->detail;
    Type *type = type_common(arguments.items[tested]->type, LIST_LAST(arguments)->type);
    if (!type_is_floating(type))
        type = type_basic(TYPE_DOUBLE);
    lower_check_arithmetic(lowering, type);

    Hole holes[10] = {0};
    for (size_t i = 0; i < arguments.count; i++) {
        Type *wanted = i >= tested ? type : type_basic(TYPE_INT);
        holes[4 + i] = hole_of_expr(argument_as(lowering, arguments.items[i], wanted).ir);
    }
    bool is_float = type->kind == TYPE_FLOAT;
    holes[0] = holes[4 + tested];
    holes[1] = hole_of_expr(quote_expr(is_float ? "fabsf($1)" : "fabs($1)", holes));
    holes[2] = hole_of_expr(ir_real(lower_type(type), INFINITY));
    holes[3] = hole_of_expr(ir_real(lower_type(type), is_float ? FLT_MIN : DBL_MIN));
    return int_value(quote_expr(intrinsic->formula, holes));
}

static Value sign_bit(Lowering *lowering, const Intrinsic *intrinsic, Expr *call)
{
    (void)intrinsic;
    Expr *argument = call->call.arguments.items[0];
    bool is_float = argument->type->kind == TYPE_FLOAT;
    Value x = argument_as(lowering, argument, type_basic(is_float ? TYPE_FLOAT : TYPE_DOUBLE));
    const char *bit =
        is_float ? "ompicc_bits_of_float($1) >> 31" : "ompicc_bits_of_double($1) >> 63";
    return int_value(ir_cast(IR_INT, QUOTE_EXPR(bit, x.ir)));
}

/* The formula of an argument and a result that have the TypeKind `detail`. */
static Value integer_formula(Lowering *lowering, const Intrinsic *intrinsic, Expr *call)
{
    Value x = argument_as(lowering, call->call.arguments.items[0], type_basic(intrinsic->detail));
    return (Value){QUOTE_EXPR(intrinsic->formula, x.ir), x.type};
}

/* `detail` is the UnaryOperator that GNU C has for it. */
static Value complex_part(Lowering *lowering, const Intrinsic *intrinsic, Expr *call)
{
    bool is_float = intrinsic->name[strlen(intrinsic->name) - 1] == 'f';
    Type *part = type_basic(is_float ? TYPE_FLOAT : TYPE_DOUBLE);
    Value z = argument_as(lowering, call->call.arguments.items[0], type_complex(part));
    if (intrinsic->detail == UNARY_COMPLEMENT)
        return (Value){lower_unary(lowering, UNARY_COMPLEMENT, z), z.type};
    return (Value){pair_part(z.ir, intrinsic->detail == UNARY_IMAGINARY), part};
}

/* Computes in a type that holds the exact result of the BinaryOperator `detail`. */
static Value overflow(Lowering *lowering, const Intrinsic *intrinsic, Expr *call)
{
    Expr **arguments = call->call.arguments.items;
    Type *stored_type = type_unqualified(arguments[2]->type->base);
    Type *left = arguments[0]->type, *right = arguments[1]->type;
    if (type_is_wide_integer(left) || type_is_wide_integer(right) ||
        type_is_wide_integer(stored_type))
        lower_fail(lowering, call->at, "the device cannot detect the overflow of 128-bit integers");
    bool is_narrow = type_size(left) <= 4 && type_size(right) <= 4 && type_size(stored_type) <= 4;
    bool is_signed =
        intrinsic->detail == BINARY_SUBTRACT || type_is_signed(left) || type_is_signed(right);
    Type *type = type_basic(type_kind_with_sign(is_narrow ? TYPE_LONG : TYPE_INT128, is_signed));

    Value first = argument_as(lowering, arguments[0], type);
    Value exact =
        lower_binary(lowering, intrinsic->detail, first, argument_as(lowering, arguments[1], type));
    exact.ir = lower_saved(lowering, "exact", exact.ir);
    IrExpr *stored =
        lower_saved(lowering, "stored",
                    lower_convert(lowering, (Value){ir_copy_expr(exact.ir), type}, stored_type));
    QUOTE(&lowering->out, "*$1 = $2;", lower_value(lowering, arguments[2]), stored);
    IrExpr *differs =
        lower_binary(lowering, BINARY_NOT_EQUAL, exact, (Value){stored, stored_type}).ir;
    /* An unsigned result near the top of its range looks like a negative one that was widened. */
    return int_value(is_signed || !type_is_signed(stored_type)
                         ? differs
                         : QUOTE_EXPR("$1 || $2 < 0", differs, stored));
}

/* Hints ---------------------------------------------------------------------------------------- */

static Value first_argument(Lowering *lowering, const Intrinsic *intrinsic, Expr *call)
{
    (void)intrinsic;
    ExprList arguments = call->call.arguments;
    for (size_t i = 1; i < arguments.count; i++)
        lower_discarded(lowering, arguments.items[i]);
    return lower_typed(lowering, arguments.items[0]);
}

/* Gives the int `detail`, and does not evaluate the arguments. */
static Value constant(Lowering *lowering, const Intrinsic *intrinsic, Expr *call)
{
    (void)lowering;
    (void)call;
    return int_value(ir_int(intrinsic->detail));
}

static Value stop(Lowering *lowering, const Intrinsic *intrinsic, Expr *call)
{
    ir_emit(&lowering->out, IR_STOP);
    return constant(lowering, intrinsic, call);
}

/* For the library: a number as a pointer that is known to lie in the device's main memory. */
static Value global_pointer(Lowering *lowering, const Intrinsic *intrinsic, Expr *call)
{
    (void)intrinsic;
    IrExpr *number = lower_value(lowering, call->call.arguments.items[0]);
    return (Value){ir_cast(ir_pointer_type_in(ir_void_type(), IR_SPACE_GLOBAL), number),
                   call->type};
}

/* stdarg.h ------------------------------------------------------------------------------------- */

/* For the library: the function's packed arguments. A va_list would put a private address into
 * memory, after which OpenCL kernels have to test every pointer that they load. */
static Value own_slots(Lowering *lowering, const Intrinsic *intrinsic, Expr *call)
{
    (void)intrinsic;
    if (!lowering->function || !lowering->function->type->function.is_variadic)
        lower_fail(lowering, call->at,
                   "'va_start' needs a variadic function that runs on the device");
    return (Value){ir_variable(LIST_LAST(lowering->body->function->parameters)), call->type};
}

/* `detail` says whether it copies another list. */
static Value set_cursor(Lowering *lowering, const Intrinsic *intrinsic, Expr *call)
{
    Expr **arguments = call->call.arguments.items;
    IrExpr *cursor = variadic_cursor(lowering, arguments[0]);
    IrExpr *start = intrinsic->detail ? variadic_cursor(lowering, arguments[1])
                                      : own_slots(lowering, intrinsic, call).ir;
    ir_assign(&lowering->out, cursor, start);
    return int_value(ir_int(0));
}

/* The table ------------------------------------------------------------------------------------ */

static const Intrinsic intrinsics[] = {
    {"isnan", 1, 1, classify, "$1 != $1", 0},
    {"isinf_sign", 1, 1, classify, "($1 == $3) - ($1 == -$3)", 0},
    {"isfinite", 1, 1, classify, "$2 < $3", 0},
    {"isnormal", 1, 1, classify, "$2 >= $4 && $2 < $3", 0},
    {"fpclassify", 6, 6, classify, "$1 != $1 ? $5 : $2 == $3 ? $6 : $2 >= $4 ? $7 : $1 ? $8 : $9",
     0},
    {"isgreater", 2, 2, classify, "$5 > $6", 1},
    {"isgreaterequal", 2, 2, classify, "$5 >= $6", 1},
    {"isless", 2, 2, classify, "$5 < $6", 1},
    {"islessequal", 2, 2, classify, "$5 <= $6", 1},
    {"islessgreater", 2, 2, classify, "$5 < $6 || $5 > $6", 1},
    {"isunordered", 2, 2, classify, "$5 != $5 || $6 != $6", 1},
    {"signbit", 1, 1, sign_bit, NULL, 0},
    {"abs", 1, 1, integer_formula, "$1 < 0 ? -$1 : $1", TYPE_INT},
    {"labs", 1, 1, integer_formula, "$1 < 0 ? -$1 : $1", TYPE_LONG},
    {"creal", 1, 1, complex_part, NULL, UNARY_REAL},
    {"crealf", 1, 1, complex_part, NULL, UNARY_REAL},
    {"cimag", 1, 1, complex_part, NULL, UNARY_IMAGINARY},
    {"cimagf", 1, 1, complex_part, NULL, UNARY_IMAGINARY},
    {"conj", 1, 1, complex_part, NULL, UNARY_COMPLEMENT},
    {"conjf", 1, 1, complex_part, NULL, UNARY_COMPLEMENT},

    {"va_start", 1, 2, set_cursor, NULL, false},
    {"c23_va_start", 1, 2, set_cursor, NULL, false},
    {"va_copy", 2, 2, set_cursor, NULL, true},
    {"va_end", 1, 1, constant, NULL, 0},
    {"omp_is_initial_device", 0, 0, constant, NULL, 0},
    {"ompicc_stop", 0, 0, stop, NULL, 0},
    {"ompicc_global_pointer", 1, 1, global_pointer, NULL, 0},
    {"ompicc_own_slots", 0, 0, own_slots, NULL, 0},
    /* These names are reserved only with their prefix. */
    {"ompicc_builtin_add_overflow", 3, 3, overflow, NULL, BINARY_ADD},
    {"ompicc_builtin_sub_overflow", 3, 3, overflow, NULL, BINARY_SUBTRACT},
    {"ompicc_builtin_mul_overflow", 3, 3, overflow, NULL, BINARY_MULTIPLY},
    {"ompicc_builtin_expect", 2, 2, first_argument, NULL, 0},
    {"ompicc_builtin_expect_with_probability", 3, 3, first_argument, NULL, 0},
    {"ompicc_builtin_assume_aligned", 2, 3, first_argument, NULL, 0},
    {"ompicc_builtin_prefetch", 1, 3, first_argument, NULL, 0},
    {"ompicc_builtin_assume", 1, 1, constant, NULL, 0},
    {"ompicc_builtin_unreachable", 0, 0, constant, NULL, 0},
};

static const Intrinsic *find(const char *name, size_t count)
{
    for (const Intrinsic *row = intrinsics; row < intrinsics + COUNT_OF(intrinsics); row++)
        if (!strcmp(row->name, name) && row->least <= count && count <= row->most)
            return row;
    return NULL;
}

bool intrinsic_exists(const char *name, size_t argument_count)
{
    return find(name, argument_count) != NULL;
}

bool intrinsic_expand(Lowering *lowering, const char *name, Expr *call, Value *result)
{
    const Intrinsic *intrinsic = find(name, call->call.arguments.count);
    if (intrinsic)
        *result = intrinsic->expand(lowering, intrinsic, call);
    return intrinsic != NULL;
}

/* glibc's ctype macros are `(*__ctype_b_loc())[c]` and the like. */
IrExpr *intrinsic_ctype_element(Lowering *lowering, Expr *expr)
{
    static const struct {
        const char *table, *function;
    } tables[] = {
        {"__ctype_b_loc", "ompicc_character_classes"},
        {"__ctype_tolower_loc", "tolower"},
        {"__ctype_toupper_loc", "toupper"},
    };
    const Expr *base = expr_without_implicit_casts(expr->index.base);
    if (base->kind != EXPR_UNARY || base->unary.operand->kind != EXPR_CALL)
        return NULL;
    const Decl *locator = expr_called_function(base->unary.operand);
    for (size_t i = 0; locator && i < COUNT_OF(tables); i++)
        if (!strcmp(locator->name, tables[i].table))
            return CALL_LIBRARY(lowering, tables[i].function,
                                lower_typed(lowering, expr->index.index))
                .ir;
    return NULL;
}
