/* Proves that the iterations of absorbed loops are independent. No variable may carry a value from
 * one to the next (carried.c), and each array that they write must be touched at one place only,
 * which is another in each iteration. */
#include "kernel/nest.h"

#include "base/arena.h"

/* Bounds the size of an address once the variables in it are replaced by their definitions. */
enum { MOST_REPLACEMENTS = 64 };

typedef struct {
    const Kernel *kernel;
    const IrStmt *share;
    size_t first;           /* The index of the outermost absorbed loop. */
    Usage usage, in_kernel; /* Of the share's body; of all the code. */
    Table definitions;      /* From a variable to the value of its one assignment, or to itself. */
    IrExprList loads, stores;
    Table stored; /* From the captures that are written through to the place. */
} Proof;

/* Accesses ------------------------------------------------------------------------------------- */

static bool note_definition(IrStmt *stmt, void *definitions)
{
    IrVariable *variable = stmt->target ? ir_root_variable(stmt->target) : NULL;
    if (variable) {
        bool is_only = stmt->kind == IR_ASSIGN && stmt->target->kind == IR_VARIABLE &&
                       !table_get(definitions, variable);
        table_put(definitions, variable, is_only ? (void *)stmt->value : (void *)variable);
    }
    return true;
}

typedef struct {
    const Proof *proof;
    int left;
} Replacing;

static void replace_by_definition(IrExpr **slot, void *context)
{
    Replacing *replacing = context;
    const IrVariable *variable = (*slot)->kind == IR_VARIABLE ? (*slot)->variable : NULL;
    const void *value = variable ? table_get(&replacing->proof->definitions, variable) : NULL;
    if (!value || value == variable || !ir_is_scalar(variable->type) || replacing->left-- <= 0)
        return;
    *slot = ir_copy_expr(value);
    ir_walk_expr(slot, replace_by_definition, replacing);
}

/* The whole element, whichever of its members is meant, in terms of what the body does not set. */
static IrExpr *normal_place(const Proof *proof, const IrExpr *place)
{
    while (place->kind == IR_MEMBER)
        place = place->operands.items[0];
    IrExpr *copy = ir_copy_expr(place);
    ir_walk_expr(&copy, replace_by_definition, &(Replacing){proof, MOST_REPLACEMENTS});
    return copy;
}

/* `accesses` is the list for the expression itself, or NULL if only its address counts. */
static void collect(Proof *proof, const IrExpr *expr, IrExprList *accesses)
{
    if (!expr)
        return;
    if (accesses && ir_is_place(expr) && !ir_root_variable(expr))
        LIST_PUSH(*accesses, normal_place(proof, expr));
    bool has_base = expr->kind == IR_ADDRESS || expr->kind == IR_MEMBER ||
                    (expr->kind == IR_ELEMENT && expr->operands.items[0]->type->kind == IR_ARRAY);
    for (size_t i = 0; i < expr->operands.count; i++)
        collect(proof, expr->operands.items[i], i == 0 && has_base ? NULL : &proof->loads);
}

static bool collect_in_stmt(IrStmt *stmt, void *context)
{
    Proof *proof = context;
    collect(proof, stmt->target, &proof->stores);
    collect(proof, stmt->value, &proof->loads);
    return true;
}

/* Only the blocks that captures point into are known to be distinct. */
static bool is_through_capture(const Proof *proof, const IrExpr *place)
{
    const Usage *usage = &proof->in_kernel;
    FOR_EACH (capture, proof->kernel->function->parameters)
        if (*capture == place_base(place))
            return !table_get(&usage->written, *capture) && !table_get(&usage->addressed, *capture);
    return false;
}

static bool is_constant_data(const IrExpr *place)
{
    while (place->kind == IR_MEMBER || place->kind == IR_ELEMENT) {
        place = place->operands.items[0];
        if (place->type->kind == IR_POINTER)
            return false;
    }
    return place->kind == IR_GLOBAL && place->global->is_constant;
}

/* Whether it is the place that is stored to in its array, if there is one. */
static bool is_harmless(const Proof *proof, const IrExpr *place)
{
    if (!is_through_capture(proof, place))
        return is_constant_data(place);
    const IrExpr *stored = table_get(&proof->stored, place_base(place));
    return !stored || ir_same_expr(stored, place);
}

/* Strides -------------------------------------------------------------------------------------- */

/* How much the expression grows with the variable: in bytes for a pointer, or for the address of a
 * place. NULL if that is not the same at each step. */
static IrExpr *stride_of(IrExpr *expr, const IrVariable *variable, bool is_address);

static IrExpr *stride_of_sum(IrExpr *base, IrOperator op, IrExpr *index, uint64_t scale,
                             const IrVariable *variable)
{
    IrExpr *left = stride_of(base, variable, base->type->kind == IR_ARRAY);
    IrExpr *right = stride_of(index, variable, false);
    if (!left || !right)
        return NULL;
    if (ir_is_constant(right, 0))
        return left;
    return ir_binary(op, left, ir_binary(IR_MULTIPLY, right, ir_integer(IR_LONG, scale)));
}

static IrExpr *stride_of_product(IrExpr *left, IrExpr *right, const IrVariable *variable)
{
    IrExpr *moving = ir_mentions(left, variable) ? left : right;
    IrExpr *factor = moving == left ? right : left;
    IrExpr *stride = stride_of(moving, variable, false);
    /* A product that may wrap round could meet itself. */
    bool may_wrap = factor->type->size < 8 && !factor->type->is_signed;
    if (!stride || may_wrap || ir_mentions(factor, variable))
        return NULL;
    return QUOTE_EXPR("$1 * ($2)$3", stride, IR_LONG, factor);
}

static IrExpr *stride_of(IrExpr *expr, const IrVariable *variable, bool is_address)
{
    IrExpr **operands = expr->operands.items;
    if (!ir_mentions(expr, variable))
        return ir_integer(IR_LONG, 0);
    if (is_address && expr->kind == IR_ELEMENT)
        return stride_of_sum(operands[0], IR_ADD, operands[1], expr->type->size, variable);
    if (is_address || expr->kind == IR_ADDRESS)
        return stride_of(operands[0], variable, expr->kind != IR_DEREFERENCE);
    if (expr->kind == IR_VARIABLE)
        return ir_integer(IR_LONG, 1);
    if (expr->kind == IR_CAST && expr->type->kind == operands[0]->type->kind &&
        expr->type->size >= operands[0]->type->size)
        return stride_of(operands[0], variable, false);
    if (expr->kind != IR_BINARY || expr->type->kind != operands[0]->type->kind)
        return NULL;
    uint64_t scale = expr->type->kind == IR_POINTER ? expr->type->pointer.target->size : 1;
    if (expr->op == IR_ADD || expr->op == IR_SUBTRACT)
        return stride_of_sum(operands[0], expr->op, operands[1], scale, variable);
    return expr->op == IR_MULTIPLY ? stride_of_product(operands[0], operands[1], variable) : NULL;
}

/* Whether neighbouring iterations of the innermost loop have neighbouring elements. */
static bool walks_memory(const Proof *proof, IrExpr *place)
{
    const IrExpr *stride = stride_of(place, LIST_LAST(proof->share->construct->variables), true);
    return stride && place->type->size && ir_is_constant(stride, (int64_t)place->type->size);
}

static bool may_change(const IrExpr *expr, const void *context)
{
    const Proof *proof = context;
    return expr->kind == IR_VARIABLE
               ? table_get(&proof->usage.written, expr->variable) != NULL
               : ir_is_scalar(expr->type) && table_get(&proof->stored, place_base(expr));
}

/* Whether the expression could not be computed once, before the nest. */
static bool is_late(const IrExpr *expr, const void *context)
{
    const Proof *proof = context;
    FOR_EACH (variable, proof->share->construct->variables)
        if (ir_is_variable(expr, *variable))
            return true;
    bool divides = expr->kind == IR_BINARY && (expr->op == IR_DIVIDE || expr->op == IR_REMAINDER);
    return divides || (ir_is_place(expr) && expr->kind != IR_VARIABLE);
}

/* The condition that each loop steps over all that the loops inside it cover; or NULL. */
static IrExpr *never_repeats(const Proof *proof, IrExpr *place)
{
    FOR_EACH (operand, place->operands)
        if (ir_any_expr(*operand, may_change, proof))
            return NULL;
    if (!walks_memory(proof, place))
        return NULL;
    IrExpr *condition = ir_int(1), *inner = ir_integer(IR_LONG, place->type->size);
    for (size_t i = proof->share->construct->variables.count - 1; i > proof->first; i--) {
        IrExpr *stride = stride_of(place, share_dimension(proof->share, i - 1).variable, true);
        if (!stride)
            return NULL;
        condition = QUOTE_EXPR("$1 && $2 >= $3 * ($4)$5", condition, stride, inner, IR_LONG,
                               share_dimension(proof->share, i).count);
        inner = stride;
    }
    return ir_any_expr(condition, is_late, proof) ? NULL : condition;
}

/* The whole ------------------------------------------------------------------------------------ */

static bool is_label(const IrStmt *stmt, const void *label)
{
    return stmt->kind == IR_LABEL && stmt->label == label;
}

static bool leaves_body(const IrStmt *stmt, const void *body)
{
    return stmt->kind == IR_RETURN || stmt->kind == IR_CONSTRUCT ||
           (stmt->kind == IR_GOTO && !ir_any_stmt(*(const IrBlock *)body, is_label, stmt->label));
}

static IrExpr *memory_condition(Proof *proof)
{
    FOR_EACH (store, proof->stores) {
        if (!is_through_capture(proof, *store) || !is_harmless(proof, *store))
            return NULL;
        table_put(&proof->stored, place_base(*store), *store);
    }
    bool gains = proof->stores.count;
    FOR_EACH (load, proof->loads) {
        if (!is_harmless(proof, *load))
            return NULL;
        gains |= walks_memory(proof, *load);
    }
    IrExpr *condition = ir_int(1);
    FOR_EACH (store, proof->stores) {
        IrExpr *own = never_repeats(proof, *store);
        if (!own)
            return NULL;
        condition = ir_same_expr(own, condition) ? own : ir_binary(IR_AND, condition, own);
    }
    return gains ? condition : NULL;
}

IrExpr *independence_condition(const Kernel *kernel, const Flat *flat, const IrStmt *share,
                               size_t absorbed, IrBlock own)
{
    size_t depth = share->construct->variables.count;
    Proof proof = {kernel, share, depth - absorbed, .usage = usage_of_block(share->body),
                   .in_kernel = usage_of_block(kernel->function->body)};
    if (proof.usage.is_impure || proof.usage.addressed.entries ||
        ir_any_stmt(own, leaves_body, &own) || !carried_are_only_reductions(flat, share->body, own))
        return NULL;
    ir_walk_block(share->body, note_definition, &proof.definitions);
    ir_walk_block(share->body, collect_in_stmt, &proof);
    for (size_t i = proof.first; i < depth; i++) {
        collect(&proof, share_dimension(share, i).count, &proof.loads);
        collect(&proof, share_dimension(share, i).first, &proof.loads);
    }
    return memory_condition(&proof);
}
