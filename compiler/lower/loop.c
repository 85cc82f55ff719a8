/* Loops and `switch`: the statements that `break` leaves. */
#include "lower/internal.h"

#include "ast/walk.h"

/* Lowers a loop's condition or step into `effects`. Returns the condition. */
static IrExpr *lower_header_part(Lowering *lowering, Stmt *loop, Expr *expr, IrBlock *effects)
{
    if (!expr)
        return NULL;
    Body *body = lowering->body;
    IrBlock *block = lowering->out.block;
    Stmt *outer = body->loop_of_header;
    lowering->out.block = effects;
    body->loop_of_header = loop;
    body->statement_block = block;
    IrExpr *condition = NULL;
    if (expr == loop->loop.condition)
        condition = lower_condition(lowering, expr);
    else
        lower_discarded(lowering, expr);
    body->statement_block = NULL;
    body->loop_of_header = outer;
    lowering->out.block = block;
    return condition;
}

typedef struct {
    const Stmt *loop;
    bool found;
} JumpSearch;

static bool find_jump(Walker *walker, Stmt *stmt)
{
    JumpSearch *search = walker->context;
    if (stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE)
        search->found |= stmt->jump_target == search->loop;
    return !search->found;
}

static bool has_jumps(Stmt *loop)
{
    JumpSearch search = {loop, false};
    walk_stmt(&(Walker){.stmt = find_jump, .context = &search}, loop->loop.body);
    return search.found;
}

static void lower_do(Lowering *lowering, Stmt *stmt)
{
    IrStmt loop = {IR_LOOP, stmt->at, .loop.tests_after = true};
    loop.body = stmt_lower_apart(lowering, stmt->loop.body);
    loop.value = lower_header_part(lowering, stmt, stmt->loop.condition, &loop.other);
    if (loop.other.count) {
        IrVariable *again = ir_declare(&lowering->out, "again", loop.value->type);
        IrBuilder after_body = ir_into(&lowering->out, &loop.other);
        ir_assign(&after_body, ir_variable(again), loop.value);
        loop.value = ir_variable(again);
    }
    /* The `do { ... } while (0)` around a macro is no loop. */
    if (ir_is_constant(loop.value, 0) && !has_jumps(stmt))
        stmt_emit_scope(lowering, loop.body);
    else
        *ir_emit(&lowering->out, IR_LOOP) = loop;
}

/* A condition with effects moves to the top of the body. */
static void lower_while(Lowering *lowering, Stmt *stmt)
{
    IrStmt loop = {.kind = IR_LOOP, .at = stmt->at};
    loop.value = lower_header_part(lowering, stmt, stmt->loop.condition, &loop.body);
    IrBuilder inside = ir_into(&lowering->out, &loop.body);
    if (loop.body.count) {
        QUOTE(&inside, "if (!$1) break;", loop.value);
        loop.value = NULL;
    }
    ir_emit_block(&inside, stmt_lower_apart(lowering, stmt->loop.body));
    lower_header_part(lowering, stmt, stmt->loop.step, &loop.other);
    *ir_emit(&lowering->out, IR_LOOP) = loop;
}

void stmt_lower_loop(Lowering *lowering, Stmt *stmt)
{
    IrBlock *outer = lowering->out.block, block = {0};
    const char *scope_end = lowering->body->scope_end;
    lowering->out.block = &block;
    lowering->body->scope_end = stmt->span.end;
    ScopeMark scope = lower_open_scope(lowering);
    if (stmt->loop.init)
        stmt_lower_items(lowering, stmt->loop.init);
    if (stmt->kind == STMT_DO)
        lower_do(lowering, stmt);
    else
        lower_while(lowering, stmt);
    lower_close_scope(lowering, scope);
    lowering->body->scope_end = scope_end;
    lowering->out.block = outer;
    stmt_emit_scope(lowering, block);
}

/* Sends every value in a range `case low ... high` to its `low`. */
static IrExpr *without_ranges(Lowering *lowering, IrExpr *value, StmtList cases)
{
    IrExpr *selector = NULL;
    FOR_EACH (label, cases) {
        uint64_t low = (uint64_t)(*label)->case_label.low,
                 high = (uint64_t)(*label)->case_label.high;
        if ((*label)->case_label.is_default || low == high)
            continue;
        if (!selector)
            selector = value = lower_repeatable(lowering, "selector", value);
        selector = QUOTE_EXPR("$1 >= $2 && $1 <= $3 ? $2 : $4", value, ir_integer(value->type, low),
                              ir_integer(value->type, high), selector);
    }
    return selector ? selector : value;
}

void stmt_lower_switch(Lowering *lowering, Stmt *stmt)
{
    IrExpr *value = lower_value(lowering, stmt->selection.value);
    if (!ir_is_integer(value->type))
        lower_fail(lowering, stmt->at, "the device cannot switch on a 128-bit integer");
    IrStmt selection = {IR_SWITCH, stmt->at,
                        .value = without_ranges(lowering, value, stmt->selection.cases)};
    IrType *outer = lowering->body->switch_type;
    lowering->body->switch_type = value->type;
    selection.body = stmt_lower_apart(lowering, stmt->selection.body);
    lowering->body->switch_type = outer;
    *ir_emit(&lowering->out, IR_SWITCH) = selection;
}
