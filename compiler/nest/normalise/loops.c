/* A loop whose number of iterations is known when it starts becomes a counted one, and a variable
 * that steps along with it becomes a function of its counter:
 *
 *     for (left = n; left > 0; left--)           counted (iteration from 0 by 1, max(0, n) times)
 *         sum += *x++;                    ->         x' = x + iteration
 *                                                    sum += *x'++
 *                                                x += max(0, n)
 *
 * The last line makes `x` step with the loop around this one too. A bound such as `p->n` is read
 * once, on condition that the loop does not store to it. */
#include "nest/normalise/normalise.h"

#include "ir/flow.h"
#include "ir/simplify.h"
#include "nest/describe/reduction.h"

#include <stdlib.h>

typedef struct {
    IrVariable *variable;
    IrExpr *step; /* Signed. */
    bool is_in_body;
} Induction;

typedef LIST(Induction) InductionList;

typedef struct {
    Usage whole;
    bool trusts_loads;
    IrBlock jumps;
    Table trusting; /* The loops with stores whose bounds are loaded. */
} Counting;

static bool is_invariant(const Counting *counting, const Usage *in_loop, IrExpr *expr)
{
    Usage usage = usage_of_expr(expr);
    FOR_EACH (variable, usage.reads)
        if (table_get(&in_loop->written, *variable) ||
            table_get(&counting->whole.addressed, *variable))
            return false;
    return !usage.is_impure;
}

typedef struct {
    const IrVariable *variable;
    size_t count;
} Writes;

static bool count_write(IrStmt *stmt, void *context)
{
    Writes *writes = context;
    writes->count += ir_is_variable(stmt->target, writes->variable) ||
                     (stmt->kind == IR_DECLARE && stmt->variable == writes->variable);
    return true;
}

/* Whether the statement is the loop's one assignment to a variable, and adds an invariant to it. */
static bool find_induction(const Counting *counting, IrStmt *loop, const IrStmt *stmt,
                           Induction *induction)
{
    const IrExpr *value = stmt->value;
    if (stmt->kind != IR_ASSIGN || stmt->target->kind != IR_VARIABLE || stmt->target->is_volatile ||
        value->kind != IR_BINARY || (value->op != IR_ADD && value->op != IR_SUBTRACT) ||
        value->type->kind == IR_FLOAT)
        return false;
    IrVariable *variable = stmt->target->variable;
    bool is_reversed = value->op == IR_ADD && ir_is_variable(value->operands.items[1], variable);
    IrExpr *step = value->operands.items[!is_reversed];
    Writes writes = {variable, 0};
    ir_walk_stmt(loop, count_write, &writes);
    Usage in_loop = usage_of_stmt(loop);
    if (!ir_is_variable(value->operands.items[is_reversed], variable) || writes.count != 1 ||
        table_get(&counting->whole.addressed, variable) ||
        !is_invariant(counting, &in_loop, step) || usage_of_expr(step).reads_memory)
        return false;
    bool is_wide = variable->type->size > 4;
    *induction = (Induction){
        variable,
        QUOTE_EXPR(value->op == IR_ADD ? "($1)$2" : "-($1)$2", is_wide ? IR_LONG : IR_INT, step),
        false};
    return true;
}

/* Returns false if the loop's step does anything else. A total that nothing in the loop reads may
 * be a reduction's, and stays as it is. */
static bool find_inductions(const Counting *counting, IrStmt *loop, InductionList *inductions)
{
    Induction induction;
    FOR_EACH (stmt, loop->other) {
        if (!find_induction(counting, loop, *stmt, &induction))
            return false;
        LIST_PUSH(*inductions, induction);
    }
    if (!flow_is_straight(loop->body))
        return true;
    FOR_EACH (stmt, loop->body) {
        if (!find_induction(counting, loop, *stmt, &induction) ||
            (!ir_mentions(loop->value, induction.variable) &&
             reduction_only_accumulates(loop->body, induction.variable, FOLD_ADD)))
            continue;
        induction.is_in_body = true;
        LIST_PUSH(*inductions, induction);
    }
    return true;
}

/* What the variable has when the loop starts: the value just given to it, or else itself. */
static IrExpr *first_value(const Counting *counting, const IrBuilder *out, IrStmt *loop,
                           IrVariable *variable)
{
    for (size_t i = out->block->count; i-- > 0;) {
        const IrStmt *stmt = out->block->items[i];
        if (stmt->kind != IR_DECLARE &&
            (stmt->kind != IR_ASSIGN || stmt->target->kind != IR_VARIABLE))
            break;
        if (!ir_is_variable(stmt->target, variable))
            continue;
        Usage usage = usage_of_expr(stmt->value);
        Usage later = usage_of_block((IrBlock){out->block->items + i, out->block->count - i, 0});
        Usage in_loop = usage_of_stmt(loop);
        bool is_current = !usage.reads_memory && is_invariant(counting, &later, stmt->value) &&
                          is_invariant(counting, &in_loop, stmt->value);
        return is_current ? stmt->value : ir_variable(variable);
    }
    return ir_variable(variable);
}

/* The loop's test, as `variable op bound`. */
typedef struct {
    IrOperator op;
    IrExpr *left, *bound;
} Test;

static bool may_fail(const IrExpr *expr, const void *unused)
{
    (void)unused;
    return (ir_is_place(expr) && expr->kind != IR_VARIABLE) ||
           (expr->kind == IR_BINARY && (expr->op == IR_DIVIDE || expr->op == IR_REMAINDER));
}

/* `i < a && i < b` has the lesser bound, if it does no harm to compute `b` in any case. */
static Test both_tests(Test first, Test second)
{
    if (!first.left || !second.left || first.op != IR_LESS || second.op != IR_LESS ||
        first.left->type != second.left->type || !ir_is_integer(first.left->type) ||
        ir_any_expr(second.bound, may_fail, NULL))
        return (Test){0};
    return (Test){IR_LESS, first.left, QUOTE_EXPR("$1 < $2 ? $1 : $2", first.bound, second.bound)};
}

static Test read_test(IrExpr *test, const IrVariable *variable)
{
    static const IrOperator mirrored[] = {[IR_LESS] = IR_GREATER,
                                          [IR_LESS_EQUAL] = IR_GREATER_EQUAL,
                                          [IR_GREATER] = IR_LESS,
                                          [IR_GREATER_EQUAL] = IR_LESS_EQUAL,
                                          [IR_NOT_EQUAL] = IR_NOT_EQUAL};
    if (ir_is_variable(test, variable))
        return (Test){IR_NOT_EQUAL, test, ir_integer(test->type, 0)};
    if (test->kind == IR_BINARY && test->op == IR_AND)
        return both_tests(read_test(test->operands.items[0], variable),
                          read_test(test->operands.items[1], variable));
    if (test->kind != IR_BINARY || test->op < IR_LESS || test->op > IR_NOT_EQUAL ||
        test->op == IR_EQUAL)
        return (Test){0};
    for (int side = 0; side < 2; side++) {
        IrExpr *left = test->operands.items[side];
        bool is_widened = left->kind == IR_CAST && ir_is_integer(left->type) &&
                          ir_is_integer(variable->type) && left->type->size >= variable->type->size;
        if (ir_is_variable(is_widened ? left->operands.items[0] : left, variable))
            return (Test){side ? mirrored[test->op] : test->op, left, test->operands.items[!side]};
    }
    return (Test){0};
}

/* Whether the test sees the variable's own values, which reach the bound without wrapping. */
static bool runs_to_bound(Test test, const IrVariable *variable, const IrExpr *first, int64_t step)
{
    const IrType *own = variable->type, *seen = test.left->type;
    bool is_unsigned = ir_is_integer(own) && !own->is_signed, is_unit = step == 1 || step == -1;
    bool rises_from_zero =
        step > 0 && first->kind == IR_INTEGER_CONSTANT && first->integer <= INT32_MAX;
    if (seen != own && !rises_from_zero &&
        !(seen->size > own->size && (seen->is_signed || is_unsigned)))
        return false;
    if (test.op == IR_NOT_EQUAL)
        return is_unit && (!is_unsigned || ir_is_constant(step > 0 ? first : test.bound, 0));
    if ((test.op == IR_LESS || test.op == IR_LESS_EQUAL) != (step > 0))
        return false;
    return !is_unsigned || is_unit || (step > 0 && own->size > 4);
}

/* `step` is its sign, and `stride` its size. */
static IrExpr *count_iterations(Test test, IrExpr *first, int64_t step, IrExpr *stride)
{
    IrType *seen = test.left->type, *type = seen->size > 4 ? IR_WORD : IR_UINT;
    IrExpr *start = QUOTE_EXPR("($1)$2", seen, first);
    IrExpr *low = step > 0 ? start : test.bound, *high = step > 0 ? test.bound : start;
    int is_strict = test.op != IR_LESS_EQUAL && test.op != IR_GREATER_EQUAL;
    IrExpr *distance =
        QUOTE_EXPR(ir_is_integer(seen) ? "($1)$2 - ($1)$3" : "($1)($2 - $3)", type, high, low);
    stride = ir_cast(type, stride);
    IrExpr *count = is_strict && ir_is_constant(stride, 1)
                        ? distance
                        : QUOTE_EXPR("($1 - $2) / $3 + 1", distance, is_strict, stride);
    return QUOTE_EXPR(is_strict ? "$1 < $2 ? $3 : 0" : "$1 <= $2 ? $3 : 0", low, high, count);
}

/* Returns the count, and moves the induction that the test is about to the end; or NULL. */
static IrExpr *find_count(const Counting *counting, const IrBuilder *out, IrStmt *loop,
                          InductionList inductions)
{
    Usage in_loop = usage_of_stmt(loop);
    FOR_EACH (induction, inductions) {
        Test test = read_test(loop->value, induction->variable);
        IrExpr *first = first_value(counting, out, loop, induction->variable);
        /* A signed variable that did not rise would never reach the bound. */
        bool rises = ir_is_integer(induction->variable->type) &&
                     induction->variable->type->is_signed &&
                     (test.op == IR_LESS || test.op == IR_LESS_EQUAL);
        bool is_constant = induction->step->kind == IR_INTEGER_CONSTANT;
        int64_t step = is_constant ? (int64_t)induction->step->integer : rises;
        if (!test.left || !step || step > INT32_MAX || step < -INT32_MAX ||
            !is_invariant(counting, &in_loop, test.bound) ||
            !runs_to_bound(test, induction->variable, first, step))
            continue;
        Induction found = *induction;
        *induction = LIST_LAST(inductions);
        LIST_LAST(inductions) = found;
        return count_iterations(test, first, step,
                                is_constant ? ir_int((int)llabs(step)) : found.step);
    }
    return NULL;
}

static IrStmt *emit_counted(const Counting *counting, const IrBuilder *out, IrStmt *loop,
                            InductionList inductions, IrExpr *count)
{
    Table renamed = {0};
    IrBlock body = {0};
    IrBuilder inside = ir_into(out, &body);
    const Induction *only =
        inductions.count == 1 && !inductions.items->is_in_body ? inductions.items : NULL;
    const IrVariable *first = inductions.items->variable;
    Dimension own = {
        ir_new_variable(ir_is_integer(first->type) ? first->name : "iteration", IR_LONG), count,
        ir_integer(IR_LONG, 0), ir_int(1)};
    FOR_EACH (induction, inductions) {
        IrVariable *variable = induction->variable;
        Dimension stepping = {ir_new_variable(variable->name, variable->type), count,
                              ir_copy_expr(first_value(counting, out, loop, variable)),
                              induction->step};
        table_put(&renamed, variable, ir_variable(stepping.variable));
        if (only) {
            own = stepping;
            continue;
        }
        ir_emit(&inside, IR_DECLARE)->variable = stepping.variable;
        ir_assign(&inside, ir_variable(stepping.variable),
                  dimension_value(stepping, ir_variable(own.variable)));
    }
    ir_substitute(loop->body, &renamed);
    ir_emit_block(&inside, loop->body);

    IrStmt *counted = ir_construct(out, IR_SHARE);
    counted->construct->is_concurrent = loop->loop.is_concurrent;
    share_add_dimension(counted, own);
    counted->body = body;
    FOR_EACH (induction, inductions)
        QUOTE(out, "$1 += ($2)(($3)$4 * $5);", induction->variable,
              ir_is_integer(induction->variable->type) ? induction->variable->type : IR_LONG,
              IR_LONG, count, induction->step);
    return counted;
}

static bool note_jump(IrStmt *stmt, void *jumps)
{
    if (stmt->kind == IR_GOTO)
        LIST_PUSH(*(IrBlock *)jumps, stmt);
    return true;
}

static bool is_target_of(const IrStmt *stmt, const void *jump)
{
    return stmt->kind == IR_LABEL && stmt->label == ((const IrStmt *)jump)->label;
}

static bool is_entered_midway(const Counting *counting, const IrStmt *loop)
{
    FOR_EACH (jump, counting->jumps)
        if (ir_any_stmt(loop->body, is_target_of, *jump) && !ir_holds_stmt(loop->body, *jump))
            return true;
    return flow_has_case(loop->body);
}

/* A pointer may also reach a variable that the loop assigns by its name. */
static bool stores_to_memory(const Counting *counting, IrStmt *loop)
{
    Usage usage = usage_of_stmt(loop);
    FOR_EACH (variable, usage.writes)
        if (table_get(&counting->whole.addressed, *variable))
            return true;
    return usage.writes_memory;
}

static bool count_loop(const IrBuilder *out, IrStmt *loop, void *context)
{
    Counting *counting = context;
    InductionList inductions = {0};
    if (loop->kind != IR_LOOP || !loop->value || loop->loop.tests_after ||
        (flow_exits(loop->body) & ~(unsigned)EXIT_CONTINUE) || is_entered_midway(counting, loop) ||
        !find_inductions(counting, loop, &inductions))
        return false;
    IrExpr *count = find_count(counting, out, loop, inductions);
    bool trusts = count && usage_of_expr(count).reads_memory && stores_to_memory(counting, loop);
    if (!count || (trusts && !counting->trusts_loads))
        return false;
    IrStmt *counted = emit_counted(counting, out, loop, inductions, count);
    if (trusts)
        table_put(&counting->trusting, counted, counted);
    return true;
}

static IrExpr *bounds_are_unchanged(const Nest *nest, const Table *trusting)
{
    const Description *description = nest_describe(nest);
    IrExpr *condition = ir_int(1);
    FOR_EACH (loop, description->loops) {
        AccessList bounds = {0}, stores = {0};
        FOR_EACH (access, description->accesses) {
            if ((*access)->stmt == (*loop)->stmt && table_get(trusting, (*loop)->stmt))
                LIST_PUSH(bounds, *access);
            else if ((*access)->writes && loop_contains(*loop, (*access)->loop))
                LIST_PUSH(stores, *access);
        }
        condition = condition_both(condition, alias_never(description, bounds, stores));
    }
    return alias_settle(description, condition);
}

/* Returns the condition under which that was right. */
static IrExpr *count_loops(Nest *nest, bool trusts_loads)
{
    IrBlock *body = &nest->share->body;
    Counting counting = {usage_of_block(nest_code(nest)), trusts_loads, {0}, {0}};
    ir_walk_block(*body, note_jump, &counting.jumps);
    simplify_open_blocks(body);
    ir_rewrite_block(nest->kernel->unit, body, count_loop, &counting);
    simplify_dead_variables(body);
    return counting.trusting.entries ? bounds_are_unchanged(nest, &counting.trusting) : ir_int(1);
}

void normalise_counted_loops(Nest *nest)
{
    Nest *cautious = nest_copy(nest);
    IrExpr *condition = count_loops(nest, true);
    if (condition_fails(condition)) {
        *nest = *cautious;
        condition = count_loops(nest, false);
    }
    nest->condition = condition_both(nest->condition, condition);
}
