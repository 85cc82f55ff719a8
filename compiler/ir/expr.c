/* The constructors of expressions. */
#include "ir/build.h"

#include "base/arena.h"
#include "ir/builtin.h"

#include <assert.h>
#include <math.h>

static const struct {
    const char *spelling;
    int precedence;
} operators[] = {
#define X(name, spelling, precedence) {spelling, precedence},
    IR_OPERATORS(X)
#undef X
};

const char *ir_operator_spelling(IrOperator op)
{
    return operators[op].spelling;
}

int ir_operator_precedence(IrOperator op)
{
    return operators[op].precedence;
}

static IrExpr *node(IrExprKind kind, IrType *type, IrExpr *first, IrExpr *second)
{
    IrExpr *expr = NEW(IrExpr, .kind = kind, .type = type);
    if (first)
        LIST_PUSH(expr->operands, first);
    if (second)
        LIST_PUSH(expr->operands, second);
    return expr;
}

static bool is_signed(const IrType *type)
{
    return type->kind == IR_INTEGER && type->is_signed;
}

IrExpr *ir_integer(IrType *type, uint64_t value)
{
    unsigned spare = 64 - 8 * (unsigned)type->size;
    value <<= spare;
    value = is_signed(type) ? (uint64_t)((int64_t)value >> spare) : value >> spare;
    return NEW(IrExpr, .kind = IR_INTEGER_CONSTANT, .type = type, .integer = value);
}

IrExpr *ir_int(int value)
{
    return ir_integer(IR_INT, (uint64_t)value);
}

IrExpr *ir_real(IrType *type, double value)
{
    return NEW(IrExpr, .kind = IR_FLOAT_CONSTANT, .type = type,
               .real = type->size == 4 ? (float)value : value);
}

IrExpr *ir_initial_number(const IrGlobal *global, uint64_t offset, IrType *type)
{
    union {
        unsigned char bytes[8];
        uint64_t integer;
        float narrow;
        double wide;
    } value = {0};
    for (uint64_t i = 0; i < type->size && offset + i < global->byte_count; i++)
        value.bytes[i] = global->bytes[offset + i];
    if (type->kind == IR_INTEGER)
        return ir_integer(type, value.integer);
    return ir_real(type, type->size == 4 ? value.narrow : value.wide);
}

IrExpr *ir_variable(IrVariable *variable)
{
    return NEW(IrExpr, .kind = IR_VARIABLE, .type = variable->type, .variable = variable);
}

IrExpr *ir_global(IrGlobal *global)
{
    return NEW(IrExpr, .kind = IR_GLOBAL, .type = global->type, .global = global);
}

IrExpr *ir_function_address(IrFunction *function)
{
    return NEW(IrExpr, .kind = IR_FUNCTION_ADDRESS, .type = IR_WORD, .function = function);
}

static IrExpr *decay(IrExpr *value)
{
    return value->type->kind == IR_ARRAY ? ir_address(ir_element(value, ir_int(0))) : value;
}

IrExpr *ir_dereference(IrExpr *pointer)
{
    pointer = decay(pointer);
    assert(pointer->type->kind == IR_POINTER);
    if (pointer->kind == IR_ADDRESS)
        return pointer->operands.items[0];
    return node(IR_DEREFERENCE, pointer->type->pointer.target, pointer, NULL);
}

IrExpr *ir_element(IrExpr *base, IrExpr *index)
{
    if (base->kind == IR_ADDRESS) {
        IrExpr *place = base->operands.items[0];
        if (place->kind == IR_ELEMENT && ir_is_constant(place->operands.items[1], 0))
            base = place->operands.items[0];
    }
    assert(base->type->kind == IR_ARRAY || base->type->kind == IR_POINTER);
    IrType *type =
        base->type->kind == IR_ARRAY ? base->type->array.element : base->type->pointer.target;
    return node(IR_ELEMENT, type, base, index);
}

IrExpr *ir_member(IrExpr *record, size_t field)
{
    assert(record->type->kind == IR_RECORD && field < record->type->record.fields.count);
    IrExpr *member = node(IR_MEMBER, record->type->record.fields.items[field].type, record, NULL);
    member->field = field;
    return member;
}

IrExpr *ir_address(IrExpr *place)
{
    assert(ir_is_place(place));
    if (place->kind == IR_DEREFERENCE)
        return place->operands.items[0];
    return node(IR_ADDRESS, ir_pointer_type(place->type), place, NULL);
}

static IrExpr *fold_cast(IrType *type, const IrExpr *value)
{
    if (value->kind == IR_FLOAT_CONSTANT && type->kind == IR_FLOAT)
        return ir_real(type, value->real);
    if (value->kind == IR_FLOAT_CONSTANT && fabs(value->real) < 0x1p31)
        return ir_integer(type, (uint64_t)(int64_t)value->real);
    if (value->kind != IR_INTEGER_CONSTANT || (type->kind == IR_POINTER && value->integer))
        return NULL;
    if (type->kind != IR_FLOAT)
        return ir_integer(type, value->integer);
    /* Through a type that holds every integer, so as to round once. */
    long double exact =
        is_signed(value->type) ? (long double)(int64_t)value->integer : (long double)value->integer;
    return ir_real(type, type->size == 4 ? (double)(float)exact : (double)exact);
}

IrExpr *ir_cast(IrType *type, IrExpr *value)
{
    if (ir_same_type(type, value->type))
        return value;
    value = decay(value);
    if (ir_same_type(type, value->type))
        return value;
    assert(ir_is_scalar(type) && ir_is_scalar(value->type));
    IrExpr *folded = fold_cast(type, value);
    if (folded)
        return folded;
    if (value->kind == IR_CAST && type->kind == IR_POINTER && value->type->kind == IR_POINTER) {
        IrExpr *inner = value->operands.items[0];
        if (inner->type->kind == IR_POINTER &&
            inner->type->pointer.space == value->type->pointer.space)
            return ir_cast(type, inner);
    }
    /* A detour through a wider integer changes nothing. */
    if (value->kind == IR_CAST && ir_is_integer(type) && ir_is_integer(value->type)) {
        IrExpr *inner = value->operands.items[0];
        if (ir_is_integer(inner->type) && value->type->size >= type->size &&
            value->type->size >= inner->type->size)
            return ir_cast(type, inner);
    }
    return node(IR_CAST, type, value, NULL);
}

IrExpr *ir_condition(IrExpr *value)
{
    value = decay(value);
    if (ir_is_integer(value->type))
        return value;
    return ir_binary(IR_NOT_EQUAL, value, ir_cast(value->type, ir_int(0)));
}

IrExpr *ir_unary(IrOperator op, IrExpr *operand)
{
    operand = op == IR_NOT ? ir_condition(operand)
                           : ir_cast(ir_common_type(operand->type, IR_INT), operand);
    IrType *type = op == IR_NOT ? IR_INT : operand->type;
    if (operand->kind == IR_FLOAT_CONSTANT)
        return ir_real(type, -operand->real);
    if (operand->kind == IR_INTEGER_CONSTANT) {
        uint64_t value = operand->integer;
        return ir_integer(type, op == IR_NOT ? !value : op == IR_NEGATE ? -value : ~value);
    }
    IrExpr *expr = node(IR_UNARY, type, operand, NULL);
    expr->op = op;
    return expr;
}

static bool is_comparison(IrOperator op)
{
    return op >= IR_LESS && op <= IR_NOT_EQUAL;
}

/* Returns false for what C leaves undefined. */
static bool fold_integers(IrOperator op, const IrExpr *left, uint64_t b, uint64_t *result)
{
    uint64_t a = left->integer;
    bool sign = is_signed(left->type);
    bool less = sign ? (int64_t)a < (int64_t)b : a < b;
    if ((op == IR_DIVIDE || op == IR_REMAINDER) && (b == 0 || (sign && b == UINT64_MAX)))
        return false;
    if ((op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT) && b >= 8 * left->type->size)
        return false;
    // clang-format off
    switch (op) {
    case IR_MULTIPLY:      *result = a * b; break;
    case IR_DIVIDE:        *result = sign ? (uint64_t)((int64_t)a / (int64_t)b) : a / b; break;
    case IR_REMAINDER:     *result = sign ? (uint64_t)((int64_t)a % (int64_t)b) : a % b; break;
    case IR_ADD:           *result = a + b; break;
    case IR_SUBTRACT:      *result = a - b; break;
    case IR_SHIFT_LEFT:    *result = a << b; break;
    case IR_SHIFT_RIGHT:   *result = sign ? (uint64_t)((int64_t)a >> b) : a >> b; break;
    case IR_LESS:          *result = less; break;
    case IR_LESS_EQUAL:    *result = less || a == b; break;
    case IR_GREATER:       *result = !less && a != b; break;
    case IR_GREATER_EQUAL: *result = !less; break;
    case IR_EQUAL:         *result = a == b; break;
    case IR_NOT_EQUAL:     *result = a != b; break;
    case IR_BIT_AND:       *result = a & b; break;
    case IR_BIT_XOR:       *result = a ^ b; break;
    case IR_BIT_OR:        *result = a | b; break;
    case IR_AND:           *result = a && b; break;
    case IR_OR:            *result = a || b; break;
    case IR_NEGATE:
    case IR_COMPLEMENT:
    case IR_NOT:           return false;
    }
    // clang-format on
    return true;
}

/* The operand that an operation with 0 or 1 leaves as it is, or NULL. */
static IrExpr *fold_identity(IrOperator op, IrExpr *left, IrExpr *right)
{
    bool keeps_left = op == IR_MULTIPLY || op == IR_DIVIDE
                          ? ir_is_constant(right, 1)
                          : (op == IR_ADD || op == IR_SUBTRACT) && ir_is_constant(right, 0);
    if (keeps_left)
        return left;
    if ((op == IR_ADD && ir_is_constant(left, 0)) || (op == IR_MULTIPLY && ir_is_constant(left, 1)))
        return right;
    return NULL;
}

static IrExpr *operation(IrOperator op, IrType *type, IrExpr *left, IrExpr *right)
{
    uint64_t value = 0;
    if (left->kind == IR_INTEGER_CONSTANT && right->kind == IR_INTEGER_CONSTANT &&
        ir_is_integer(left->type) && fold_integers(op, left, right->integer, &value))
        return ir_integer(type, value);
    IrExpr *same = fold_identity(op, left, right);
    if (same && same->type == type)
        return same;
    IrExpr *expr = node(IR_BINARY, type, left, right);
    expr->op = op;
    return expr;
}

static IrExpr *pointer_operation(IrOperator op, IrExpr *left, IrExpr *right)
{
    bool both = left->type->kind == right->type->kind;
    IrType *type = left->type->kind == IR_POINTER ? left->type : right->type;
    if (is_comparison(op))
        return operation(op, IR_INT, ir_cast(type, left), ir_cast(type, right));
    if (both)
        return operation(op, IR_LONG, left, ir_cast(type, right));
    return left->type == type ? operation(op, type, left, right) : operation(op, type, right, left);
}

IrExpr *ir_binary(IrOperator op, IrExpr *left, IrExpr *right)
{
    if (op == IR_AND || op == IR_OR)
        return operation(op, IR_INT, ir_condition(left), ir_condition(right));
    left = decay(left);
    right = decay(right);
    if (left->type->kind == IR_POINTER || right->type->kind == IR_POINTER)
        return pointer_operation(op, left, right);
    bool is_shift = op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT;
    IrType *type = ir_common_type(left->type, is_shift ? IR_INT : right->type);
    right = ir_cast(is_shift ? ir_common_type(right->type, IR_INT) : type, right);
    return operation(op, is_comparison(op) ? IR_INT : type, ir_cast(type, left), right);
}

IrExpr *ir_select(IrExpr *condition, IrExpr *if_true, IrExpr *if_false)
{
    condition = ir_condition(condition);
    if_true = decay(if_true);
    if_false = decay(if_false);
    IrType *type = if_true->type;
    if (type->kind != IR_POINTER && type != if_false->type)
        type = if_false->type->kind == IR_POINTER ? if_false->type
                                                  : ir_common_type(type, if_false->type);
    if (condition->kind == IR_INTEGER_CONSTANT)
        return ir_cast(type, condition->integer ? if_true : if_false);
    IrExpr *expr = node(IR_SELECT, type, condition, ir_cast(type, if_true));
    LIST_PUSH(expr->operands, ir_cast(type, if_false));
    return expr;
}

IrExpr *ir_pure_call(IrBuiltin builtin, IrExprList arguments)
{
    assert(arguments.count == ir_builtin_parameter_count(builtin));
    IrExpr *call = node(IR_PURE_CALL, ir_builtin_result(builtin), NULL, NULL);
    call->builtin = builtin;
    for (size_t i = 0; i < arguments.count; i++)
        LIST_PUSH(call->operands, ir_cast(ir_builtin_parameter(builtin, i), arguments.items[i]));
    return call;
}

bool ir_is_place(const IrExpr *expr)
{
    return expr->kind >= IR_VARIABLE && expr->kind <= IR_MEMBER;
}

bool ir_is_variable(const IrExpr *expr, const IrVariable *variable)
{
    return expr && expr->kind == IR_VARIABLE && expr->variable == variable;
}

bool ir_is_constant(const IrExpr *expr, int64_t value)
{
    return expr->kind == IR_INTEGER_CONSTANT && expr->integer == (uint64_t)value;
}

IrVariable *ir_root_variable(const IrExpr *place)
{
    while (place->kind == IR_MEMBER ||
           (place->kind == IR_ELEMENT && place->operands.items[0]->type->kind == IR_ARRAY))
        place = place->operands.items[0];
    return place->kind == IR_VARIABLE ? place->variable : NULL;
}
