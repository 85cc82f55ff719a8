/* The value of an integer expression of the IR, for given values of its variables. */
#pragma once

#include "ir/walk.h"
#include "unit.h"

/* As at a launch, a number is not known if it needs a division by zero or a mapped block. */
typedef struct {
    int64_t value;
    bool is_known;
} Number;

static inline Number known(int64_t value)
{
    return (Number){value, true};
}

static inline Number calculate(IrOperator op, int64_t a, int64_t b)
{
    // clang-format off
    switch (op) {
    case IR_NEGATE:        return known(-a);
    case IR_NOT:           return known(!a);
    case IR_ADD:           return known(a + b);
    case IR_SUBTRACT:      return known(a - b);
    case IR_MULTIPLY:      return known(a * b);
    case IR_DIVIDE:        return b ? known(a / b) : (Number){0};
    case IR_REMAINDER:     return b ? known(a % b) : (Number){0};
    case IR_LESS:          return known(a < b);
    case IR_LESS_EQUAL:    return known(a <= b);
    case IR_GREATER:       return known(a > b);
    case IR_GREATER_EQUAL: return known(a >= b);
    case IR_EQUAL:         return known(a == b);
    case IR_NOT_EQUAL:     return known(a != b);
    case IR_AND:           return known(a && b);
    case IR_OR:            return known(a || b);
    default:               fail_msg("operator %d", op); return (Number){0};
    }
    // clang-format on
}

/* `values` maps each variable to an int64_t. They are small, so that nothing wraps. */
static inline Number evaluate(const IrExpr *expr, const Table *values)
{
    if (expr->kind == IR_INTEGER_CONSTANT)
        return known((int64_t)expr->integer);
    if (expr->kind == IR_VARIABLE) {
        const int64_t *value = table_get(values, expr->variable);
        assert_non_null(value);
        return value ? known(*value) : (Number){0};
    }
    Number a = evaluate(expr->operands.items[0], values);
    if (expr->kind == IR_CAST)
        return a;
    if (expr->kind == IR_SELECT)
        return a.is_known ? evaluate(expr->operands.items[a.value ? 1 : 2], values) : a;
    Number b = evaluate(LIST_LAST(expr->operands), values);
    if (expr->kind == IR_BINARY && expr->op == IR_OR &&
        ((a.is_known && a.value) || (b.is_known && b.value)))
        return known(1);
    if (!a.is_known || !b.is_known)
        return (Number){0};
    if (expr->kind != IR_PURE_CALL)
        return calculate(expr->op, a.value, b.value);
    if (expr->builtin != IR_BUILTIN_ompicc_min && expr->builtin != IR_BUILTIN_ompicc_max)
        return (Number){0};
    return (a.value < b.value) == (expr->builtin == IR_BUILTIN_ompicc_min) ? a : b;
}
