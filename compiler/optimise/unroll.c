/* Asks for short counted loops to be unrolled, which lets the arrays that they index stay in
 * registers. Other compilers do so by themselves, but PoCL's does only when it is told. */
#include "optimise/optimise.h"

/* Sizes are in nodes of expressions. */
enum { MOST_ITERATIONS = 16, LARGEST_UNROLLED = 1500, SIZE_OF_CALL = 60 };

/* Whether the expression is `variable op constant`. */
static bool is_operation(const IrExpr *expr, IrOperator op, const IrVariable *variable)
{
    return expr && expr->kind == IR_BINARY && expr->op == op &&
           ir_is_variable(expr->operands.items[0], variable) &&
           expr->operands.items[1]->kind == IR_INTEGER_CONSTANT;
}

/* Returns zero unless the two make `for (i = a; i < b; i++)`, or the same with `<=`. */
static uint64_t count_iterations(const IrStmt *start, const IrStmt *loop)
{
    if (start->kind != IR_ASSIGN || start->target->kind != IR_VARIABLE ||
        start->value->kind != IR_INTEGER_CONSTANT || loop->other.count != 1)
        return 0;
    const IrVariable *counter = start->target->variable;
    const IrStmt *step = loop->other.items[0];
    bool is_inclusive = is_operation(loop->value, IR_LESS_EQUAL, counter);
    if (!(is_inclusive || is_operation(loop->value, IR_LESS, counter)) ||
        !ir_is_variable(step->target, counter) || !is_operation(step->value, IR_ADD, counter) ||
        !ir_is_constant(step->value->operands.items[1], 1))
        return 0;
    return loop->value->operands.items[1]->integer - start->value->integer + is_inclusive;
}

static void count_node(IrExpr **slot, void *size)
{
    (void)slot;
    ++*(uint64_t *)size;
}

/* Returns the block's size once it is unrolled. A loop that stays counts as too large to copy. */
static uint64_t unroll_in(IrBlock block)
{
    uint64_t total = 0;
    for (size_t i = 0; i < block.count; i++) {
        IrStmt *stmt = block.items[i];
        uint64_t size = unroll_in(stmt->body) + unroll_in(stmt->other);
        ir_walk_own_exprs(stmt, count_node, &size);
        size += stmt->kind == IR_CALL     ? SIZE_OF_CALL
                : stmt->kind == IR_EFFECT ? LARGEST_UNROLLED
                                          : 0;
        if (stmt->kind == IR_LOOP) {
            uint64_t count =
                i && !stmt->loop.unroll ? count_iterations(block.items[i - 1], stmt) : 0;
            bool unrolls = count && count <= MOST_ITERATIONS && count * size <= LARGEST_UNROLLED;
            if (unrolls)
                stmt->loop.unroll = (int)count;
            size = unrolls ? count * size : LARGEST_UNROLLED;
        }
        total += size;
    }
    return total;
}

void unroll_short_loops(Program *program)
{
    FOR_EACH (function, program->unit.functions)
        unroll_in((*function)->body);
}
