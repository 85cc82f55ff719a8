/* One walk over the code, in its order, which keeps the value of each scalar variable. Where paths
 * meet, a variable that some of them assign becomes an unknown. */
#include "nest/describe/values.h"

#include "base/arena.h"
#include "ir/flow.h"
#include "ir/library.h"

static void forget(Walk *walk, IrVariable *variable)
{
    table_put(&walk->variables, variable, NULL);
}

static void forget_written(Walk *walk, IrBlock block)
{
    Usage usage = usage_of_block(block);
    FOR_EACH (variable, usage.writes)
        forget(walk, *variable);
}

void walk_note_anything(Walk *walk)
{
    LIST_PUSH(walk->description->accesses, NEW(Access, .stmt = walk->stmt, .loop = walk->loop,
                                               .writes = true, .is_conditional = true));
}

Access *walk_note_access(Walk *walk, IrExpr *place, Value address, bool writes)
{
    Access *access = NEW(Access, place, walk->stmt, walk->loop, address, place->type->size,
                         .writes = writes, .is_conditional = walk->is_conditional);
    LIST_PUSH(walk->description->accesses, access);
    return access;
}

static void store(Walk *walk, IrExpr *target, const Value *value)
{
    if (target->kind == IR_VARIABLE && !walk_is_in_memory(walk, target)) {
        table_put(&walk->variables, target->variable, value);
        return;
    }
    Value address = evaluate_address(walk, target);
    if (walk_is_in_memory(walk, target))
        walk_note_access(walk, target, address, true);
}

static void walk_block(Walk *walk, IrBlock block);

static void walk_branch(Walk *walk, IrBlock block)
{
    bool outer = walk->is_conditional;
    walk->is_conditional = true;
    walk_block(walk, block);
    walk->is_conditional = outer;
    forget_written(walk, block);
}

static Loop *enter_loop(Walk *walk, IrStmt *stmt)
{
    Loop *loop = NEW(Loop, walk->loop, stmt, .is_conditional = walk->is_conditional);
    LIST_PUSH(walk->description->loops, loop);
    walk->loop = loop;
    walk->is_conditional = false;
    return loop;
}

static void bound_count(const Description *description, Loop *loop)
{
    if (!condition_holds(loop->count.assumes))
        return;
    loop->most = launch_value(description, &loop->count);
    IrExpr *high = loop->most ? NULL : range_of(description, loop_unclamped_count(loop)).high;
    if (high)
        loop->most = number_max(ir_int(0), high);
}

static void enter_counted_loop(Walk *walk, IrStmt *share, Dimension dimension)
{
    Description *description = walk->description;
    Value count =
        widen(walk, *description_value(description, dimension.count), dimension.count->type);
    Value step = widen(walk, *description_value(description, dimension.step), dimension.step->type);
    Value first =
        widen(walk, *description_value(description, dimension.first), dimension.first->type);
    IrVariable *variable = dimension.variable;

    Loop *loop = enter_loop(walk, share);
    loop->variable = variable;
    loop->counter = ir_new_variable(arena_format("%s'", variable->name), IR_LONG);
    loop->first = first;
    loop->step = step;
    loop->count = count;
    table_put(&description->scopes, loop->counter, loop);
    table_put(&description->scopes, variable, loop);
    bound_count(description, loop);

    /* The variable of a canonical loop does not wrap. */
    int64_t scale = first.base ? (int64_t)variable->type->pointer.target->size : 1;
    Polynomial moved = polynomial_multiply(polynomial_scale(step.sum, scale),
                                           polynomial_factor(ir_variable(loop->counter)));
    table_put(&walk->variables, variable,
              NEW(Value, first.base, polynomial_add(first.sum, moved),
                  .assumes = condition_both(first.assumes, step.assumes)));
}

static void walk_loop(Walk *walk, IrStmt *stmt)
{
    const Loop *outer = walk->loop;
    bool is_conditional = walk->is_conditional;
    if (stmt->kind == IR_CONSTRUCT) {
        FOR_EACH (argument, stmt->arguments)
            evaluate(walk, *argument);
        evaluate(walk, stmt->value);
        evaluate(walk, stmt->target);
        for (size_t i = 0; i < stmt->construct->variables.count; i++)
            enter_counted_loop(walk, stmt, share_dimension(stmt, i));
    } else {
        enter_loop(walk, stmt);
    }
    forget_written(walk, block_of(stmt));
    if (stmt->kind == IR_LOOP && !stmt->loop.tests_after)
        evaluate(walk, stmt->value);
    if (stmt->kind == IR_LOOP)
        walk_branch(walk, stmt->body);
    else
        walk_block(walk, stmt->body);
    forget_written(walk, stmt->body);
    walk_branch(walk, stmt->other);
    walk->stmt = stmt;
    if (stmt->kind == IR_LOOP && stmt->loop.tests_after)
        evaluate(walk, stmt->value);
    forget_written(walk, block_of(stmt));
    walk->loop = outer;
    walk->is_conditional = is_conditional;
}

/* An atomic touches what its first argument points at. */
static void walk_effect(Walk *walk, IrStmt *stmt)
{
    IrExpr *pointer =
        stmt->kind == IR_EFFECT && stmt->arguments.count ? stmt->arguments.items[0] : NULL;
    FOR_EACH (argument, stmt->arguments)
        evaluate(walk, *argument);
    evaluate(walk, stmt->value);
    if (pointer && pointer->type->kind == IR_POINTER)
        walk_note_access(walk, ir_dereference(pointer),
                         *description_value(walk->description, pointer), true)
            ->place = NULL;
    else if (!library_is_called(stmt, LIBRARY_MANAGES_STACK))
        walk_note_anything(walk);
    if (stmt->target)
        store(walk, stmt->target, NULL);
}

static void walk_construct(Walk *walk, IrStmt *stmt)
{
    if (is_construct(stmt, IR_SHARE)) {
        walk_loop(walk, stmt);
    } else if (is_construct(stmt, IR_REDUCE) || is_construct(stmt, IR_BROADCAST)) {
        FOR_EACH (argument, stmt->arguments)
            evaluate(walk, *argument);
        forget_written(walk, block_of(stmt));
        /* One over the teams ends the kernel. */
        if (stmt->target && !ir_root_variable(stmt->target) && walk->loop)
            store(walk, stmt->target, NULL);
    } else if (is_construct(stmt, IR_MASKED)) {
        walk_branch(walk, stmt->body);
    } else {
        evaluate(walk, stmt->value);
        forget_written(walk, stmt->body);
        walk_block(walk, stmt->body);
    }
}

static void walk_stmt(Walk *walk, IrStmt *stmt)
{
    walk->stmt = stmt;
    switch (stmt->kind) {
    case IR_DECLARE:
        table_put(&walk->description->scopes, stmt->variable, walk->loop);
        forget(walk, stmt->variable);
        break;
    case IR_ASSIGN:
    case IR_ZERO:
        store(walk, stmt->target, evaluate(walk, stmt->value));
        break;
    case IR_CALL:
    case IR_EFFECT:
    case IR_STOP:
        walk_effect(walk, stmt);
        break;
    case IR_BLOCK:
        walk_block(walk, stmt->body);
        break;
    case IR_IF:
    case IR_SWITCH:
        evaluate(walk, stmt->value);
        walk_branch(walk, stmt->body);
        walk_branch(walk, stmt->other);
        break;
    case IR_LOOP:
        walk_loop(walk, stmt);
        break;
    case IR_CASE:
    case IR_LABEL:
        FOR_EACH (variable, walk->written_past_jumps)
            forget(walk, *variable);
        break;
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_RETURN:
    case IR_GOTO:
        break;
    case IR_CONSTRUCT:
        walk_construct(walk, stmt);
        break;
    }
}

static void walk_block(Walk *walk, IrBlock block)
{
    bool outer = walk->is_conditional;
    FOR_EACH (stmt, block) {
        walk_stmt(walk, *stmt);
        walk->is_conditional = walk->is_conditional || flow_exits(block_of(*stmt));
    }
    walk->is_conditional = outer;
}

typedef struct {
    bool has_met_jump;
    IrVariableList written;
} JumpSearch;

/* What is written only before the first jump has the same value wherever one lands. */
static bool note_written_past_jumps(IrStmt *stmt, void *context)
{
    JumpSearch *search = context;
    search->has_met_jump |=
        stmt->kind == IR_GOTO || stmt->kind == IR_LABEL || stmt->kind == IR_SWITCH;
    if (search->has_met_jump && stmt->target && ir_root_variable(stmt->target))
        LIST_PUSH(search->written, ir_root_variable(stmt->target));
    return true;
}

const Description *describe(const Kernel *kernel, IrBlock code)
{
    Description *description = NEW(Description, .kernel = kernel);
    JumpSearch search = {0};
    ir_walk_block(code, note_written_past_jumps, &search);
    Walk walk = {description, usage_of_block(code), .written_past_jumps = search.written};
    FOR_EACH (capture, kernel->function->parameters) {
        if (table_get(&walk.usage.written, *capture) || table_get(&walk.usage.addressed, *capture))
            continue;
        table_put(&description->captures, *capture, *capture);
        table_put(&walk.variables, *capture, value_of_factor(ir_variable(*capture)));
    }
    walk_block(&walk, code);
    return description;
}

const Value *description_value(const Description *description, const IrExpr *expr)
{
    return table_get(&description->values, expr);
}

const Loop *description_loop(const Description *description, const IrVariable *variable)
{
    return table_get(&description->scopes, variable);
}

bool loop_contains(const Loop *loop, const Loop *inner)
{
    while (inner && inner != loop)
        inner = inner->outer;
    return inner;
}
