/* The `atomic` construct. */
#include "lower/openmp/construct.h"

static Value saved_value(Lowering *lowering, Expr *expr)
{
    if (!expr)
        return (Value){ir_int(1), type_basic(TYPE_INT)};
    return (Value){lower_saved(lowering, "operand", lower_value(lowering, expr)),
                   type_unqualified(expr->type)};
}

static Value copy_of(Value value)
{
    return (Value){ir_copy_expr(value.ir), value.type};
}

static IrExpr *bits_of(IrExpr *value)
{
    if (value->type->kind != IR_FLOAT)
        return value;
    return QUOTE_EXPR(
        value->type->size == 4 ? "ompicc_bits_of_float($1)" : "ompicc_bits_of_double($1)", value);
}

/* Swaps until the condition fails or the swap holds. Returns whether the condition held. */
static IrExpr *compare(Lowering *lowering, const Atomic *atomic, Value x, Change *change)
{
    IrBuilder outer = lowering->out;
    Value operand = saved_value(lowering, atomic->expr);
    Value other = atomic->expected ? saved_value(lowering, atomic->expected) : operand;
    IrExpr *desired =
        lower_saved(lowering, "desired", lower_convert(lowering, copy_of(operand), x.type));
    IrVariable *old = ir_define(&outer, "old", lower_atomic_load(lowering, ir_copy_expr(x.ir)));
    IrVariable *holds = ir_declare(&outer, "holds", IR_INT);

    lowering->out.block = &ir_emit(&outer, IR_LOOP)->body;
    Value test = lower_binary(lowering, atomic->operation, (Value){ir_variable(old), x.type},
                              copy_of(other));
    QUOTE(&lowering->out, "$1 = $2; if (!$1) break;", holds, test.ir);
    IrExpr *seen = lower_atomic_compare_swap(lowering, ir_copy_expr(x.ir), ir_variable(old),
                                             ir_copy_expr(desired));
    QUOTE(&lowering->out, "if ($1 == $2) break; $3 = $4;", bits_of(seen), bits_of(ir_variable(old)),
          old, seen);
    lowering->out = outer;
    *change = (Change){ir_variable(old), QUOTE_EXPR("$1 ? $2 : $3", holds, desired, old)};
    return ir_variable(holds);
}

static Change update(Lowering *lowering, const Atomic *atomic, Value x)
{
    Update update = {atomic->operation, saved_value(lowering, atomic->expr),
                     atomic->computation_type, atomic->is_reversed};
    return lower_atomic_update(lowering, x, update, atomic->capture == ATOMIC_CAPTURE_AFTER);
}

static Change write(Lowering *lowering, const Atomic *atomic, Value x)
{
    IrExpr *value = lower_convert(lowering, saved_value(lowering, atomic->expr), x.type);
    Change change = {.after = ir_copy_expr(value)};
    if (atomic->capture == ATOMIC_CAPTURE_BEFORE)
        change.before = lower_atomic_exchange(lowering, x.ir, value);
    else
        lower_atomic_store(lowering, x.ir, value);
    return change;
}

static void capture(Lowering *lowering, const Atomic *atomic, Change change, IrExpr *held)
{
    IrBlock *outer = lowering->out.block;
    if (atomic->r)
        lower_assign(lowering, atomic->r, (Value){ir_copy_expr(held), type_basic(TYPE_INT)});
    if (!atomic->v)
        return;
    if (atomic->capture == ATOMIC_CAPTURE_ON_FAILURE) {
        QUOTE(&lowering->out, "if (!$1) {}", held);
        lowering->out.block = &LIST_LAST(*outer)->body;
    }
    IrExpr *value = atomic->capture == ATOMIC_CAPTURE_AFTER ? change.after : change.before;
    lower_assign(lowering, atomic->v,
                 (Value){ir_copy_expr(value), type_unqualified(atomic->x->type)});
    lowering->out.block = outer;
}

void lower_atomic_construct(Lowering *lowering, const Atomic *atomic)
{
    lowering->out.at = atomic->x->at;
    IrExpr *address = lower_saved(lowering, "cell", ir_address(lower_place(lowering, atomic->x)));
    Value x = {ir_dereference(address), type_unqualified(atomic->x->type)};
    Keyword order = atomic->memory_order;
    const char *fence = order == KEYWORD_SEQ_CST ? "ompicc_flush();" : "ompicc_fence();";
    if (order != KEYWORD_RELAXED && order != KEYWORD_ACQUIRE)
        QUOTE(&lowering->out, fence);

    Change change = {0};
    IrExpr *held = NULL;
    switch (atomic->kind) {
    case ATOMIC_READ:
        change.before = lower_atomic_load(lowering, x.ir);
        break;
    case ATOMIC_WRITE:
        change = write(lowering, atomic, x);
        break;
    case ATOMIC_UPDATE:
        change = update(lowering, atomic, x);
        break;
    case ATOMIC_COMPARE:
        held = compare(lowering, atomic, x, &change);
        break;
    }
    if (order != KEYWORD_RELAXED && order != KEYWORD_RELEASE)
        QUOTE(&lowering->out, fence);
    capture(lowering, atomic, change, held);
}
