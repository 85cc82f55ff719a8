/* The `atomic` construct. What is no whole word of up to 8 bytes is changed under a lock. */
#include "lower/openmp/construct.h"

#include "lower/internal.h"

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

/* Sets `held` for a comparison. */
static Change on_word(Lowering *lowering, const Atomic *atomic, Value x, IrExpr **held)
{
    Change change = {0};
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
        *held = compare(lowering, atomic, x, &change);
        break;
    }
    return change;
}

static Change under_lock(Lowering *lowering, const Atomic *atomic, Lvalue x, IrExpr **held)
{
    IrBuilder outer = lowering->out;
    Type *type = type_unqualified(x.type);
    Value operand = saved_value(lowering, atomic->expr);
    Value other = atomic->expected ? saved_value(lowering, atomic->expected) : operand;
    IrVariable *before = ir_declare(&outer, "before", lower_type(type));
    IrVariable *after = ir_declare(&outer, "after", lower_type(type));
    IrVariable *holds = ir_define(&outer, "holds", ir_int(1));

    IrBlock body = {0}, store = {0};
    lowering->out.block = &body;
    ir_assign(&lowering->out, ir_variable(before), lvalue_load(lowering, x));
    Value old = {ir_variable(before), type};
    if (atomic->kind == ATOMIC_COMPARE)
        ir_assign(&lowering->out, ir_variable(holds),
                  lower_binary(lowering, atomic->operation, copy_of(old), copy_of(other)).ir);
    if (atomic->kind != ATOMIC_READ) {
        lowering->out.block = &store;
        Update update = {atomic->operation, operand, atomic->computation_type, atomic->is_reversed};
        IrExpr *value = atomic->kind == ATOMIC_UPDATE ? lower_updated(lowering, old, update)
                                                      : lower_convert(lowering, operand, type);
        lvalue_store(lowering, x, value);
        lowering->out.block = &body;
        QUOTE(&lowering->out, "if ($1) { $2 }", holds, &store);
    }
    ir_assign(&lowering->out, ir_variable(after), lvalue_load(lowering, x));
    lowering->out = outer;
    lower_locked(&outer, "ompicc_wide_atomic_lock", body);
    *held = ir_variable(holds);
    return (Change){ir_variable(before), ir_variable(after)};
}

void lower_atomic_construct(Lowering *lowering, const Atomic *atomic)
{
    lowering->out.at = atomic->x->at;
    Type *type = type_unqualified(atomic->x->type);
    bool needs_lock = type_size(type) > 8 ||
                      (atomic->x->kind == EXPR_MEMBER && atomic->x->member.member->is_bit_field);
    Lvalue x = {.type = type};
    if (needs_lock)
        x = lvalue_pinned(lowering, lower_lvalue(lowering, atomic->x));
    else
        x.place = ir_dereference(
            lower_saved(lowering, "cell", ir_address(lower_place(lowering, atomic->x))));
    Keyword order = atomic->memory_order;
    const char *fence = order == KEYWORD_SEQ_CST ? "ompicc_flush();" : "ompicc_fence();";
    if (order != KEYWORD_RELAXED && order != KEYWORD_ACQUIRE)
        QUOTE(&lowering->out, fence);

    IrExpr *held = NULL;
    Change change = needs_lock ? under_lock(lowering, atomic, x, &held)
                               : on_word(lowering, atomic, (Value){x.place, type}, &held);
    if (order != KEYWORD_RELAXED && order != KEYWORD_RELEASE)
        QUOTE(&lowering->out, fence);
    capture(lowering, atomic, change, held);
}
