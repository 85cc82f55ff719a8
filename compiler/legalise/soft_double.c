/* Software doubles. Each operation on doubles becomes a call of devlibs/portable/soft_*.c. Those
 * functions are written with doubles too, and get the same treatment, down to the few that only
 * take one apart. By then doubles are merely stored and passed, which a device without them does
 * with their bits (see devlibs/opencl/base.h).
 *
 * A call is a statement in the IR. So an operation moves to just before the statement that held it,
 * and the operators that evaluate an operand only sometimes turn into `if`. */
#include "legalise/legalise.h"

#include "base/arena.h"
#include "ir/builtin.h"
#include "ir/library.h"
#include "ir/quote.h"
#include "ir/walk.h"

#include <string.h>

#define FLOAT ir_float_type(4)
#define DOUBLE ir_float_type(8)

static const struct {
    const char *name;
    IrOperator op;
    bool swaps;
} operators[] = {
    {"negate", IR_NEGATE, false},
    {"add", IR_ADD, false},
    {"subtract", IR_SUBTRACT, false},
    {"multiply", IR_MULTIPLY, false},
    {"divide", IR_DIVIDE, false},
    {"equal", IR_EQUAL, false},
    {"unequal", IR_NOT_EQUAL, false},
    {"less", IR_LESS, false},
    {"less", IR_GREATER, true},
    {"less_equal", IR_LESS_EQUAL, false},
    {"less_equal", IR_GREATER_EQUAL, true},
};

/* An operation, as the end of its library function's name. NULL for what needs none. */
typedef struct {
    const char *name;
    bool swaps;
} Operation;

static bool reinterprets(const IrExpr *expr)
{
    return expr->kind == IR_PURE_CALL && (expr->builtin == IR_BUILTIN_ompicc_bits_of_double ||
                                          expr->builtin == IR_BUILTIN_ompicc_double_of_bits);
}

static const char *conversion(const IrType *to, const IrType *from)
{
    if (to == DOUBLE && from == FLOAT)
        return "from_float";
    if (to == DOUBLE)
        return from->kind == IR_INTEGER && from->is_signed ? "from_signed" : "from_unsigned";
    return to == FLOAT ? "to_float" : "to_integer";
}

static Operation operation_of(const IrExpr *expr)
{
    const IrType *first = expr->operands.count ? expr->operands.items[0]->type : NULL;
    if (expr->kind == IR_CAST && (expr->type == DOUBLE) != (first == DOUBLE))
        return (Operation){conversion(expr->type, first), false};
    if (first != DOUBLE || reinterprets(expr))
        return (Operation){0};
    if (expr->kind == IR_PURE_CALL)
        return (Operation){ir_builtin_name(expr->builtin), false};
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        if ((expr->kind == IR_UNARY || expr->kind == IR_BINARY) && expr->op == operators[i].op)
            return (Operation){operators[i].name, operators[i].swaps};
    }
    return (Operation){0};
}

static bool is_operation(const IrExpr *expr, const void *context)
{
    (void)context;
    return operation_of(expr).name != NULL;
}

static IrFunction *soft_function(IrUnit *unit, const char *name)
{
    return unit->library(unit, intern(arena_format("ompicc_soft_%s", name)));
}

static IrExpr *without_operations(const IrBuilder *out, IrExpr *expr);

static void assign_in(const IrBuilder *out, IrBlock *block, IrVariable *result, IrExpr *value)
{
    IrBuilder inner = ir_into(out, block);
    ir_assign(&inner, ir_variable(result), without_operations(&inner, value));
}

static IrExpr *choose(const IrBuilder *out, IrType *type, IrExpr *condition, IrExpr *if_true,
                      IrExpr *if_false)
{
    IrVariable *result = ir_declare(out, "chosen", type);
    condition = without_operations(out, condition);
    IrStmt *choice = ir_emit(out, IR_IF);
    choice->value = condition;
    assign_in(out, &choice->body, result, if_true);
    assign_in(out, &choice->other, result, if_false);
    return ir_variable(result);
}

static IrExpr *call_for(const IrBuilder *out, IrExpr *expr, Operation operation)
{
    IrExprList arguments = expr->operands;
    if (operation.swaps) {
        IrExpr *first = arguments.items[0];
        arguments.items[0] = arguments.items[1];
        arguments.items[1] = first;
    }
    IrVariable *result = ir_declare(out, operation.name, expr->type);
    ir_call(out, ir_variable(result), soft_function(out->unit, operation.name), arguments);
    return ir_variable(result);
}

/* Emits the calls that `expr` needs, and returns what is left of it. */
static IrExpr *without_operations(const IrBuilder *out, IrExpr *expr)
{
    if (!expr)
        return NULL;
    IrExpr **operands = expr->operands.items;
    bool is_logical = expr->kind == IR_BINARY && (expr->op == IR_AND || expr->op == IR_OR);
    if (expr->kind == IR_SELECT && ir_any_expr(expr, is_operation, NULL))
        return choose(out, expr->type, operands[0], operands[1], operands[2]);
    if (is_logical && ir_any_expr(operands[1], is_operation, NULL)) {
        IrExpr *second = ir_binary(IR_NOT_EQUAL, operands[1], ir_int(0));
        return expr->op == IR_AND ? choose(out, expr->type, operands[0], second, ir_int(0))
                                  : choose(out, expr->type, operands[0], ir_int(1), second);
    }
    FOR_EACH (operand, expr->operands)
        *operand = without_operations(out, *operand);
    Operation operation = operation_of(expr);
    return operation.name ? call_for(out, expr, operation) : expr;
}

/* The condition is worked out before the loop and again after each step. */
static void move_loop_condition(const IrBuilder *out, IrStmt *loop)
{
    if (!loop->value || !ir_any_expr(loop->value, is_operation, NULL))
        return;
    IrVariable *goes_on = ir_declare(out, "goes_on", loop->value->type);
    if (!loop->loop.tests_after)
        assign_in(out, out->block, goes_on, ir_copy_expr(loop->value));
    assign_in(out, &loop->other, goes_on, loop->value);
    loop->value = ir_variable(goes_on);
}

static bool replace_operations(const IrBuilder *out, IrStmt *stmt, void *context)
{
    (void)context;
    if (stmt->kind == IR_LOOP) {
        move_loop_condition(out, stmt);
        return false;
    }
    stmt->target = without_operations(out, stmt->target);
    stmt->value = without_operations(out, stmt->value);
    FOR_EACH (argument, stmt->arguments)
        *argument = without_operations(out, *argument);
    if (stmt->kind != IR_EFFECT || stmt->builtin != IR_BUILTIN_ompicc_atomic_add_double)
        return false;
    ir_call(out, stmt->target, soft_function(out->unit, "atomic_add"), stmt->arguments);
    return true;
}

static void spell_as_bits(IrExpr **slot, void *context)
{
    (void)context;
    if ((*slot)->kind != IR_FLOAT_CONSTANT || (*slot)->type != DOUBLE)
        return;
    uint64_t bits;
    memcpy(&bits, &(*slot)->real, sizeof bits);
    *slot = QUOTE_EXPR("ompicc_double_of_bits($1)", ir_integer(IR_WORD, bits));
}

bool soft_double_replace(IrUnit *unit)
{
    /* The list grows as the library's functions are brought in. */
    for (size_t i = 0; i < unit->functions.count; i++) {
        IrFunction *function = unit->functions.items[i];
        ir_rewrite_block(unit, &function->body, replace_operations, NULL);
        ir_walk_exprs(function->body, spell_as_bits, NULL);
    }
    return library_is_used(unit, LIBRARY_COMPUTES_SOFT_DOUBLES);
}
