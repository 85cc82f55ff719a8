/* Expressions: their effects become statements, and what remains is a value. */
#include "lower/internal.h"

#include "ast/constant.h"

/* Constants ------------------------------------------------------------------------------------ */

static IrExpr *number(Lowering *lowering, Type *type, const Constant *constant)
{
    lower_check_arithmetic(lowering, type);
    if (type_is_complex_integer(type)) {
        IrExpr *real = ir_integer(IR_WORD, constant_whole_part(constant->real));
        IrExpr *imaginary = ir_integer(IR_WORD, constant_whole_part(constant->imaginary));
        IrType *part = lower_type(type->base);
        return lower_pair(lowering, type, ir_cast(part, real), ir_cast(part, imaginary));
    }
    if (type->kind == TYPE_COMPLEX) {
        IrType *part = ir_float_type(type->base->kind == TYPE_FLOAT ? 4 : 8);
        return lower_pair(lowering, type, ir_real(part, (double)constant->real),
                          ir_real(part, (double)constant->imaginary));
    }
    if (type->kind == TYPE_FLOAT16)
        return lower_convert(
            lowering,
            (Value){ir_real(ir_float_type(4), (double)constant->real), type_basic(TYPE_FLOAT)},
            type);
    if (constant->kind == CONSTANT_FLOATING)
        return ir_real(lower_type(type), (double)constant->real);
    IrType *word = type_is_signed(type) ? IR_LONG : IR_WORD;
    Value bits = {ir_integer(word, (uint64_t)constant->integer),
                  type_basic(type_is_signed(type) ? TYPE_LONG : TYPE_ULONG)};
    return lower_convert(lowering, bits, type);
}

/* The value of `expr` if it is a number that the front end can work out; else NULL. */
static IrExpr *folded(Lowering *lowering, Expr *expr)
{
    Constant constant;
    if (type_is_foreign_float(expr->type) || !constant_evaluate(expr, &constant) ||
        constant.kind == CONSTANT_ADDRESS)
        return NULL;
    return number(lowering, expr->type, &constant);
}

/* Whether to ask the front end for a value first. The IR folds the rest by itself. */
static bool is_worth_folding(const Type *operand)
{
    return type_is_foreign_float(operand) || operand->kind == TYPE_COMPLEX;
}

/* Loads and addresses -------------------------------------------------------------------------- */

/* The device library knows the standard streams by their descriptors. */
static IrExpr *standard_stream(const Expr *name)
{
    if (!name->decl->in_system_header || name->decl->is_defined)
        return NULL;
    int descriptor = library_name_has(name->decl->name, LIBRARY_IS_STANDARD_OUTPUT)  ? 1
                     : library_name_has(name->decl->name, LIBRARY_IS_STANDARD_ERROR) ? 2
                                                                                     : 0;
    return descriptor ? ir_cast(lower_type(name->type), ir_integer(IR_WORD, (uint64_t)descriptor))
                      : NULL;
}

static IrExpr *load(Lowering *lowering, Expr *lvalue)
{
    IrExpr *value = NULL;
    if (lvalue->kind == EXPR_NAME) {
        value = standard_stream(lvalue);
        value = value ? value : folded(lowering, lvalue);
    } else if (lvalue->kind == EXPR_INDEX) {
        value = intrinsic_ctype_element(lowering, lvalue);
    }
    if (value)
        return value;
    Lvalue object = lower_lvalue(lowering, lvalue);
    return lvalue->type->kind == TYPE_VOID ? NULL : lvalue_load(lowering, object);
}

static IrExpr *address(Lowering *lowering, Expr *operand)
{
    if (operand->type->kind != TYPE_FUNCTION)
        return lvalue_address(lower_lvalue(lowering, operand));
    return operand->kind == EXPR_NAME ? lower_function_address(lowering, operand->decl)
                                      : lower_value(lowering, operand->unary.operand);
}

/* Operators ------------------------------------------------------------------------------------ */

static IrExpr *cast(Lowering *lowering, Expr *expr)
{
    Expr *operand = expr->cast.operand;
    IrExpr *constant = NULL;
    switch (expr->cast.kind) {
    case CAST_LOAD:
        return load(lowering, operand);
    case CAST_ARRAY_DECAY:
        return lvalue_address(lvalue_element(lowering, lower_lvalue(lowering, operand), ir_int(0)));
    case CAST_FUNCTION_DECAY:
        return address(lowering, operand);
    case CAST_CONVERT:
        if (is_worth_folding(operand->type))
            constant = folded(lowering, expr);
        return constant ? constant
                        : lower_convert(lowering, lower_typed(lowering, operand), expr->type);
    case CAST_TO_VOID:
        lower_discarded(lowering, operand);
        break;
    }
    return NULL;
}

static IrExpr *unary(Lowering *lowering, Expr *expr)
{
    switch (expr->unary.op) {
    case UNARY_PLUS:
    case UNARY_NEGATE:
    case UNARY_COMPLEMENT:
    case UNARY_NOT:
        break;
    case UNARY_ADDRESS:
        return address(lowering, expr->unary.operand);
    case UNARY_DEREFERENCE:
    case UNARY_REAL:
    case UNARY_IMAGINARY:
        return load(lowering, expr);
    }
    return lower_unary(lowering, expr->unary.op, lower_typed(lowering, expr->unary.operand));
}

static IrExpr *binary(Lowering *lowering, Expr *expr, bool is_used)
{
    BinaryOperator op = expr->binary.op;
    if (op == BINARY_COMMA) {
        lower_discarded(lowering, expr->binary.left);
        return lower_expression(lowering, expr->binary.right, is_used);
    }
    IrExpr *constant = is_worth_folding(expr->binary.left->type) ? folded(lowering, expr) : NULL;
    if (constant)
        return constant;
    if (op == BINARY_LOGICAL_AND || op == BINARY_LOGICAL_OR)
        return lower_logical(lowering, expr);
    Value left = lower_typed(lowering, expr->binary.left);
    return lower_binary(lowering, op, left, lower_typed(lowering, expr->binary.right)).ir;
}

static IrExpr *complex_of_parts(Lowering *lowering, Expr *expr)
{
    lower_check_arithmetic(lowering, expr->type);
    IrExpr *real = lower_value(lowering, expr->binary.left);
    return lower_pair(lowering, expr->type, real, lower_value(lowering, expr->binary.right));
}

static IrExpr *size_of(Lowering *lowering, Expr *expr)
{
    if (expr->size_of.operand)
        lower_lvalue(lowering, expr->size_of.operand);
    return lower_sizeof(lowering, expr->size_of.type);
}

static IrExpr *by_kind(Lowering *lowering, Expr *expr, bool is_used)
{
    switch (expr->kind) {
    case EXPR_INTEGER:
        return number(lowering, expr->type,
                      &(Constant){CONSTANT_INTEGER, .integer = (int64_t)expr->integer});
    case EXPR_FLOATING:
        lower_check_arithmetic(lowering, expr->type);
        return folded(lowering, expr);
    case EXPR_STRING:
    case EXPR_NAME:
    case EXPR_INDEX:
    case EXPR_MEMBER:
    case EXPR_COMPOUND_LITERAL:
        return load(lowering, expr);
    case EXPR_UNARY:
        return unary(lowering, expr);
    case EXPR_BINARY:
        return binary(lowering, expr, is_used);
    case EXPR_ASSIGN:
    case EXPR_COMPOUND_ASSIGN:
    case EXPR_INCREMENT:
        return lower_assignment(lowering, expr, is_used);
    case EXPR_CONDITIONAL:
        return lower_conditional(lowering, expr, is_used);
    case EXPR_CAST:
        return cast(lowering, expr);
    case EXPR_CALL:
        return lower_call(lowering, expr, is_used);
    case EXPR_STATEMENT:
        return lower_statement_expression(lowering, expr, is_used);
    case EXPR_SIZEOF:
        return size_of(lowering, expr);
    case EXPR_COMPLEX:
        return complex_of_parts(lowering, expr);
    case EXPR_VA_ARG:
        return variadic_next(lowering, expr);
    case EXPR_SECTION:
        lower_fail(lowering, expr->at, "an array section is not a value");
    case EXPR_INVALID:
        lower_fail(lowering, expr->at, "%s", expr->problem);
    }
    return NULL;
}

IrExpr *lower_expression(Lowering *lowering, Expr *expr, bool is_used)
{
    Location outer = lowering->out.at;
    if (expr->at.file)
        lowering->out.at = expr->at;
    if (expr->kind != EXPR_INVALID)
        lower_check_type(lowering, expr->type);
    if (expr->kind != EXPR_COMPOUND_LITERAL)
        locals_evaluate_extents(lowering, expr->extents);
    IrExpr *value = by_kind(lowering, expr, is_used);
    lowering->out.at = outer;
    return value;
}

IrExpr *lower_value(Lowering *lowering, Expr *expr)
{
    return lower_expression(lowering, expr, expr->type->kind != TYPE_VOID);
}

Value lower_typed(Lowering *lowering, Expr *expr)
{
    return (Value){lower_value(lowering, expr), expr->type};
}

IrExpr *lower_condition(Lowering *lowering, Expr *expr)
{
    return lower_truth(lowering, lower_typed(lowering, expr));
}

void lower_discarded(Lowering *lowering, Expr *expr)
{
    lower_expression(lowering, expr, false);
}
