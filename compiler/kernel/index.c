/* A 64-bit product costs a GPU several instructions, and the subscripts of variable-length arrays
 * are full of them. A subscript is computed with counters instead, which have 32 bits under
 * OMPICC_VARIANT_NARROW, if it is sums and products of values that fit. The result fits too, for
 * the runtime picks that variant only where the captures point into small allocations. */
#include "kernel/flat.h"

enum { SMALL = 1 << 19, LEAST_ELEMENT = 4 };

typedef struct {
    Kernel *kernel;
    Table captures; /* Those that keep their value. */
    Table counters; /* The loop variables that stay near their count of iterations. */
} Narrowing;

static bool is_small_constant(const IrExpr *expr)
{
    return expr->kind == IR_INTEGER_CONSTANT && expr->integer + SMALL < UINT64_C(2) * SMALL;
}

/* Returns NULL if some part may not fit. */
static IrExpr *narrowed(const Narrowing *narrowing, const IrExpr *expr)
{
    if (expr->type->kind != IR_INTEGER)
        return NULL;
    bool fits = expr->type->size < 4 || expr->type == IR_INT || is_small_constant(expr) ||
                (expr->kind == IR_VARIABLE &&
                 ((expr->type->size == 8 && table_get(&narrowing->captures, expr->variable)) ||
                  table_get(&narrowing->counters, expr->variable)));
    if (fits)
        return ir_cast(ir_counter_type(), ir_copy_expr(expr));
    if (expr->kind == IR_CAST && expr->type->size == 8)
        return narrowed(narrowing, expr->operands.items[0]);
    if (expr->kind != IR_BINARY || expr->type->size != 8 ||
        (expr->op != IR_ADD && expr->op != IR_SUBTRACT && expr->op != IR_MULTIPLY))
        return NULL;
    IrExpr *left = narrowed(narrowing, expr->operands.items[0]);
    IrExpr *right = narrowed(narrowing, expr->operands.items[1]);
    return left && right ? ir_binary(expr->op, left, right) : NULL;
}

static bool is_wide_product(const IrExpr *expr, const void *unused)
{
    (void)unused;
    return expr->kind == IR_BINARY && expr->op == IR_MULTIPLY && expr->type->size == 8;
}

static void narrow_element(IrExpr **slot, void *context)
{
    Narrowing *narrowing = context;
    IrExpr *element = *slot;
    if (element->kind != IR_ELEMENT || element->type->size < LEAST_ELEMENT)
        return;
    IrExpr *base = element->operands.items[0], **index = &element->operands.items[1];
    if (base->kind != IR_VARIABLE || !table_get(&narrowing->captures, base->variable) ||
        !ir_any_expr(*index, is_wide_product, NULL))
        return;
    IrExpr *narrow = narrowed(narrowing, *index);
    if (narrow) {
        *index = narrow;
        narrowing->kernel->traits.flags |= OMPICC_NARROWS_INDICES;
    }
}

void index_narrow(Kernel *kernel, IrStmt *share)
{
    Narrowing narrowing = {.kernel = kernel};
    Usage usage = usage_of_block(kernel->function->body);
    /* The runtime follows only that many pointers. */
    if (kernel->function->parameters.count > 64)
        return;
    FOR_EACH (capture, kernel->function->parameters)
        if (!table_get(&usage.written, *capture) && !table_get(&usage.addressed, *capture))
            table_put(&narrowing.captures, *capture, *capture);
    for (size_t i = 0; i < share->construct->variables.count; i++) {
        Dimension dimension = share_dimension(share, i);
        if (is_small_constant(dimension.first) && ir_is_constant(dimension.step, 1))
            table_put(&narrowing.counters, dimension.variable, dimension.variable);
    }
    ir_walk_exprs(share->body, narrow_element, &narrowing);
}
