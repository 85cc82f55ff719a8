/* The builtins behind stdatomic.h: gcc's __atomic and __sync families, and clang's __c11_atomic.
 *
 * The device's atomics are relaxed. Any stronger order puts a fence on both sides. */
#include "lower/internal.h"

#include "ast/constant.h"
#include "base/arena.h"

#include <string.h>

typedef enum {
    ACCESS_LOAD,
    ACCESS_STORE,
    ACCESS_EXCHANGE,
    ACCESS_COMPARE_EXCHANGE, /* Gives success, and writes the old value to `*expected`. */
    ACCESS_COMPARE_GIVE_OLD,
    ACCESS_COMPARE_GIVE_SUCCESS,
    ACCESS_FETCH_THEN_UPDATE,
    ACCESS_UPDATE_THEN_FETCH,
    ACCESS_TEST_AND_SET,
    ACCESS_CLEAR,
} Access;

enum {
    NO_ORDER = 0,
    THROUGH_POINTERS = 1, /* Values are passed and given back by their addresses. */
    SCALES = 2,           /* Pointers step by elements, not by bytes. */
    ONE_BYTE = 4,
};

typedef struct {
    const char *name; /* A `%s` stands for each of the operations. */
    Access access;
    size_t order; /* The position of the memory order, or NO_ORDER for the strongest. */
    unsigned flags;
} AtomicBuiltin;

static const AtomicBuiltin builtins[] = {
    {"__atomic_load_n", ACCESS_LOAD, 1, 0},
    {"__atomic_load", ACCESS_LOAD, 2, THROUGH_POINTERS},
    {"__atomic_store_n", ACCESS_STORE, 2, 0},
    {"__atomic_store", ACCESS_STORE, 2, THROUGH_POINTERS},
    {"__atomic_exchange_n", ACCESS_EXCHANGE, 2, 0},
    {"__atomic_exchange", ACCESS_EXCHANGE, 3, THROUGH_POINTERS},
    {"__atomic_compare_exchange_n", ACCESS_COMPARE_EXCHANGE, 4, 0},
    {"__atomic_compare_exchange", ACCESS_COMPARE_EXCHANGE, 4, THROUGH_POINTERS},
    {"__atomic_fetch_%s", ACCESS_FETCH_THEN_UPDATE, 2, 0},
    {"__atomic_%s_fetch", ACCESS_UPDATE_THEN_FETCH, 2, 0},
    {"__atomic_test_and_set", ACCESS_TEST_AND_SET, 1, ONE_BYTE},
    {"__atomic_clear", ACCESS_CLEAR, 1, ONE_BYTE},
    {"__c11_atomic_init", ACCESS_STORE, NO_ORDER, 0},
    {"__c11_atomic_load", ACCESS_LOAD, 1, 0},
    {"__c11_atomic_store", ACCESS_STORE, 2, 0},
    {"__c11_atomic_exchange", ACCESS_EXCHANGE, 2, 0},
    {"__c11_atomic_compare_exchange_strong", ACCESS_COMPARE_EXCHANGE, 3, 0},
    {"__c11_atomic_compare_exchange_weak", ACCESS_COMPARE_EXCHANGE, 3, 0},
    {"__c11_atomic_fetch_%s", ACCESS_FETCH_THEN_UPDATE, 2, SCALES},
    {"__sync_fetch_and_%s", ACCESS_FETCH_THEN_UPDATE, NO_ORDER, 0},
    {"__sync_%s_and_fetch", ACCESS_UPDATE_THEN_FETCH, NO_ORDER, 0},
    {"__sync_val_compare_and_swap", ACCESS_COMPARE_GIVE_OLD, NO_ORDER, 0},
    {"__sync_bool_compare_and_swap", ACCESS_COMPARE_GIVE_SUCCESS, NO_ORDER, 0},
    {"__sync_lock_test_and_set", ACCESS_EXCHANGE, NO_ORDER, 0},
    {"__sync_lock_release", ACCESS_CLEAR, NO_ORDER, 0},
};

static const struct {
    const char *name;
    BinaryOperator op;
} operations[] = {
    {"add", BINARY_ADD},   {"sub", BINARY_SUBTRACT}, {"and", BINARY_BIT_AND},
    {"or", BINARY_BIT_OR}, {"xor", BINARY_BIT_XOR},
};

/* One call, with the arguments before the memory order evaluated. */
typedef struct {
    const AtomicBuiltin *builtin;
    BinaryOperator op;
    Value object;
    Value operands[3];
} AtomicCall;

static bool find(const char *name, AtomicCall *call)
{
    for (call->builtin = builtins; call->builtin < builtins + COUNT_OF(builtins); call->builtin++) {
        bool has_operation = strchr(call->builtin->name, '%');
        for (size_t i = 0; i < (has_operation ? COUNT_OF(operations) : 1); i++) {
            call->op = operations[i].op;
            if (!strcmp(name, arena_format(call->builtin->name, operations[i].name)))
                return true;
        }
    }
    return false;
}

static IrExpr *pointed_at(const AtomicCall *call, size_t operand)
{
    return QUOTE_EXPR("*($1)$2", ir_pointer_type(call->object.ir->type),
                      call->operands[operand].ir);
}

static IrExpr *operand_value(Lowering *lowering, const AtomicCall *call, size_t operand)
{
    if (call->builtin->flags & THROUGH_POINTERS)
        return pointed_at(call, operand);
    return lower_convert(lowering, call->operands[operand], call->object.type);
}

static Value give(Lowering *lowering, const AtomicCall *call, size_t operand, IrExpr *value)
{
    if (call->builtin->flags & THROUGH_POINTERS)
        ir_assign(&lowering->out, pointed_at(call, operand), ir_copy_expr(value));
    return (Value){value, call->object.type};
}

static Value compare(Lowering *lowering, const AtomicCall *call)
{
    Access access = call->builtin->access;
    IrExpr *expected =
        access == ACCESS_COMPARE_EXCHANGE ? pointed_at(call, 0) : operand_value(lowering, call, 0);
    expected = lower_saved(lowering, "expected", expected);
    IrExpr *old = lower_atomic_compare_swap(lowering, call->object.ir, ir_copy_expr(expected),
                                            operand_value(lowering, call, 1));
    if (access == ACCESS_COMPARE_GIVE_OLD)
        return (Value){old, call->object.type};
    IrExpr *succeeded = lower_saved(lowering, "succeeded",
                                    lower_atomic_same_bits(lowering, ir_copy_expr(old), expected));
    if (access == ACCESS_COMPARE_EXCHANGE)
        QUOTE(&lowering->out, "if (!$1) $2 = $3;", succeeded, pointed_at(call, 0), old);
    return (Value){succeeded, type_basic(TYPE_INT)};
}

static Value update(Lowering *lowering, const AtomicCall *call)
{
    Value object = call->object, operand = call->operands[0];
    bool is_pointer = object.type->kind == TYPE_POINTER;
    if (is_pointer && !(call->builtin->flags & SCALES)) {
        object.type = type_pointer(type_basic(TYPE_VOID));
        object.ir = QUOTE_EXPR("*($1)&$2", ir_pointer_type(lower_type(object.type)), object.ir);
    }
    Type *computation = is_pointer ? object.type : type_promoted(object.type);
    Type *amount = is_pointer ? type_basic(TYPE_LONG) : computation;
    Update update = {
        call->op, {lower_convert(lowering, operand, amount), amount}, computation, false};
    bool gives_new = call->builtin->access == ACCESS_UPDATE_THEN_FETCH;
    Change change = lower_atomic_update(lowering, object, update, gives_new);
    return (Value){gives_new ? change.after : change.before, object.type};
}

static Value perform(Lowering *lowering, const AtomicCall *call)
{
    IrExpr *place = call->object.ir;
    switch (call->builtin->access) {
    case ACCESS_LOAD:
        return give(lowering, call, 0, lower_atomic_load(lowering, place));
    case ACCESS_STORE:
        lower_atomic_store(lowering, place, operand_value(lowering, call, 0));
        break;
    case ACCESS_EXCHANGE:
        return give(lowering, call, 1,
                    lower_atomic_exchange(lowering, place, operand_value(lowering, call, 0)));
    case ACCESS_COMPARE_EXCHANGE:
    case ACCESS_COMPARE_GIVE_OLD:
    case ACCESS_COMPARE_GIVE_SUCCESS:
        return compare(lowering, call);
    case ACCESS_FETCH_THEN_UPDATE:
    case ACCESS_UPDATE_THEN_FETCH:
        return update(lowering, call);
    case ACCESS_TEST_AND_SET:
        return (Value){lower_atomic_exchange(lowering, place, ir_int(1)), call->object.type};
    case ACCESS_CLEAR:
        lower_atomic_store(lowering, place, ir_int(0));
        break;
    }
    return (Value){NULL, type_basic(TYPE_VOID)};
}

static bool is_relaxed(const Expr *order)
{
    int64_t value = 0;
    return constant_integer(order, &value) && value == __ATOMIC_RELAXED;
}

static void evaluate_arguments(Lowering *lowering, AtomicCall *call, ExprList arguments)
{
    Value pointer = lower_typed(lowering, arguments.items[0]);
    if (pointer.type->kind != TYPE_POINTER)
        lower_fail(lowering, arguments.items[0]->at, "an atomic operation needs a pointer");
    Type *type = call->builtin->flags & ONE_BYTE ? type_basic(TYPE_UCHAR)
                                                 : type_unqualified(pointer.type->base);
    call->object =
        (Value){QUOTE_EXPR("*($1)$2", ir_pointer_type(lower_type(type)), pointer.ir), type};
    for (size_t i = 1; i < arguments.count; i++) {
        Value operand = lower_typed(lowering, arguments.items[i]);
        if (i <= COUNT_OF(call->operands))
            call->operands[i - 1] = operand;
    }
}

/* Fences, and questions about the size of an object. */
static bool expand_without_object(Lowering *lowering, const char *name, Expr *call, Value *result)
{
    ExprList arguments = call->call.arguments;
    if (strstr(name, "_lock_free")) {
        IrExpr *size = lower_value(lowering, arguments.items[0]);
        *result = (Value){QUOTE_EXPR("$1 <= 8 && ($1 & $1 - 1) == 0", size), type_basic(TYPE_INT)};
        return true;
    }
    if (!strstr(name, "_fence") && strcmp(name, "__sync_synchronize") != 0)
        return false;
    if (!arguments.count || !is_relaxed(arguments.items[0]))
        QUOTE(&lowering->out, "ompicc_flush();");
    return true;
}

bool intrinsic_expand_atomic(Lowering *lowering, const char *name, Expr *call, Value *result)
{
    if (!strncmp(name, "__builtin_", strlen("__builtin_")))
        return false;
    AtomicCall atomic = {0};
    if (!find(name, &atomic))
        return expand_without_object(lowering, name, call, result);

    evaluate_arguments(lowering, &atomic, call->call.arguments);
    size_t order = atomic.builtin->order;
    bool is_ordered = order == NO_ORDER || !is_relaxed(call->call.arguments.items[order]);
    if (is_ordered)
        QUOTE(&lowering->out, "ompicc_flush();");
    *result = perform(lowering, &atomic);
    if (is_ordered)
        QUOTE(&lowering->out, "ompicc_flush();");
    return true;
}
