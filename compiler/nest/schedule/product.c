/* Whether a staged loop can go to the matrix unit. That adds, for a block of iterations and some
 * steps, the products of one factor for each row and one for each column. It does so step by step
 * with fused multiply-adds, so the results have the bits of the plain loop. */
#include "nest/schedule/reuse.h"

#include "base/arena.h"

typedef struct {
    IrExpr *value;
    unsigned moves;
} Definition;

typedef struct {
    const Reuse *reuse;
    const Tiling *tiling;
    Product *product;
    Table definitions; /* Of the variables that the loop's body has set so far. */
    unsigned moves;    /* ALONG_X, ALONG_Y or both, for what was spelt last. */
} Factoring;

static IrExpr *spell_load(Factoring *factoring, const IrExpr *place)
{
    for (size_t i = 0; i < factoring->tiling->stages.count; i++) {
        const Stage *stage = &factoring->tiling->stages.items[i];
        FOR_EACH (load, stage->loads) {
            if ((*load)->place != place)
                continue;
            factoring->moves |= stage->axis == AXIS_X   ? ALONG_X
                                : stage->axis == AXIS_Y ? ALONG_Y
                                                        : 0;
            return ir_variable(factoring->product->operands.items[i]);
        }
    }
    factoring->moves = ALONG_BOTH;
    return ir_copy_expr(place);
}

/* In terms of the staged operands, and of variables that are the same in the whole nest. */
static IrExpr *spell(Factoring *factoring, const IrExpr *expr)
{
    if (expr->kind == IR_VARIABLE) {
        const Definition *definition = table_get(&factoring->definitions, expr->variable);
        if (definition) {
            factoring->moves |= definition->moves;
            return ir_copy_expr(definition->value);
        }
        if (description_loop(factoring->reuse->description, expr->variable))
            factoring->moves = ALONG_BOTH;
    } else if (ir_is_place(expr)) {
        return spell_load(factoring, expr);
    }
    IrExpr *copy = ir_copy_expr(expr);
    for (size_t i = 0; i < expr->operands.count; i++)
        copy->operands.items[i] = spell(factoring, expr->operands.items[i]);
    return copy;
}

static bool take_factors(Factoring *factoring, const IrStmt *stmt)
{
    Product *product = factoring->product;
    Fold fold = reduction_fold(stmt);
    if (product->total || fold.op != FOLD_ADD || fold.place->kind != IR_VARIABLE ||
        fold.place->type != ir_float_type(8) || fold.operand->type != fold.place->type ||
        fold.operand->kind != IR_BINARY || fold.operand->op != IR_MULTIPLY)
        return false;
    product->total = fold.place->variable;
    FOR_EACH (operand, fold.operand->operands) {
        factoring->moves = 0;
        IrExpr *factor = spell(factoring, *operand);
        if (factoring->moves == ALONG_X || factoring->moves == ALONG_Y)
            product->factors[factoring->moves == ALONG_Y] = factor;
    }
    if (!product->factors[AXIS_X] || !product->factors[AXIS_Y])
        return false;
    if (fold.subtracts)
        product->factors[AXIS_X] = QUOTE_EXPR("-$1", product->factors[AXIS_X]);
    return true;
}

/* Besides the one addition, the body may only set variables of its own. */
const Product *product_find(const Reuse *reuse, const Tiling *tiling)
{
    IrBlock body = tiling->staged_loop->stmt->body;
    Table declared = declared_variables(body);
    Factoring factoring = {reuse, tiling, .product = NEW(Product, .total = NULL)};
    FOR_EACH (stage, tiling->stages)
        LIST_PUSH(factoring.product->operands,
                  ir_new_variable("operand", stage->loads.items[0]->place->type));
    FOR_EACH (next, body) {
        const IrStmt *stmt = *next;
        if (stmt->kind == IR_ASSIGN && stmt->target->kind == IR_VARIABLE &&
            table_get(&declared, stmt->target->variable)) {
            factoring.moves = 0;
            IrExpr *value = spell(&factoring, stmt->value);
            table_put(&factoring.definitions, stmt->target->variable,
                      NEW(Definition, value, factoring.moves));
        } else if (stmt->kind != IR_DECLARE && !take_factors(&factoring, stmt)) {
            return NULL;
        }
    }
    return factoring.product->total ? factoring.product : NULL;
}
