/* Which loop of a collapsed nest walks through memory. A flat kernel runs that one innermost, so a
 * nest that is written column by column is as fast as one written row by row. */
#include "lower/openmp/construct.h"

/* A scattered store costs more than a scattered load, which caches soften. */
enum { LOAD_WEIGHT = 2, STORE_WEIGHT = 3, DEEPEST_DEFINITION = 4 };

typedef struct {
    const IrVariable *variable;
    Table definitions; /* From the body's variables to the value that each was last given. */
    int score;
} Walk;

typedef enum { STRIDE_NONE, STRIDE_ONE, STRIDE_OTHER } Stride;

static Stride stride_of(const Walk *walk, const IrExpr *expr, int depth)
{
    if (expr->kind == IR_VARIABLE) {
        const IrExpr *value = table_get(&walk->definitions, expr->variable);
        if (expr->variable == walk->variable)
            return STRIDE_ONE;
        return value && depth < DEEPEST_DEFINITION ? stride_of(walk, value, depth + 1)
                                                   : STRIDE_NONE;
    }
    bool is_linear = expr->kind == IR_CAST ||
                     (expr->kind == IR_BINARY && (expr->op == IR_ADD || expr->op == IR_SUBTRACT));
    Stride stride = STRIDE_NONE;
    FOR_EACH (operand, expr->operands) {
        Stride own = stride_of(walk, *operand, depth);
        if (own != STRIDE_NONE)
            stride = is_linear && stride == STRIDE_NONE ? own : STRIDE_OTHER;
    }
    return stride;
}

static bool walks_memory(const Walk *walk, const IrExpr *place)
{
    while (place->kind == IR_MEMBER)
        place = place->operands.items[0];
    return place->kind == IR_ELEMENT && place->type->kind != IR_ARRAY &&
           place->type->kind != IR_POINTER && !ir_root_variable(place) &&
           stride_of(walk, place->operands.items[0], 0) == STRIDE_NONE &&
           stride_of(walk, place->operands.items[1], 0) == STRIDE_ONE;
}

static void score_load(IrExpr **slot, void *context)
{
    Walk *walk = context;
    walk->score += (*slot)->kind == IR_ELEMENT && walks_memory(walk, *slot) ? LOAD_WEIGHT : 0;
}

static bool score_stmt(IrStmt *stmt, void *context)
{
    Walk *walk = context;
    ir_walk_own_exprs(stmt, score_load, walk);
    if (stmt->target && walks_memory(walk, stmt->target))
        walk->score += STORE_WEIGHT - LOAD_WEIGHT;
    if (stmt->kind == IR_ASSIGN && stmt->target->kind == IR_VARIABLE &&
        ir_is_integer(stmt->target->type))
        table_put(&walk->definitions, stmt->target->variable, stmt->value);
    return true;
}

unsigned layout_fastest_loop(const IrStmt *share)
{
    IrVariableList loops = share->construct->variables;
    unsigned fastest = 0;
    int best = 0;
    for (unsigned i = 0; loops.count > 1 && i < loops.count; i++) {
        Walk walk = {.variable = loops.items[i]};
        ir_walk_block(share->body, score_stmt, &walk);
        if (walk.score >= best) {
            best = walk.score;
            fastest = i;
        }
    }
    return fastest;
}
