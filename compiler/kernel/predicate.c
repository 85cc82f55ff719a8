#include "kernel/predicate.h"

#include "ir/flow.h"
#include "ir/quote.h"
#include "ir/usage.h"

typedef enum { SCOPE_PLAIN, SCOPE_ROUND, SCOPE_BREAKABLE } ScopeKind;

/* A stretch of code that a jump can leave. Its flag is set while the thread is in it. */
typedef struct FlagScope {
    ScopeKind kind; /* `continue` leaves a round, `break` a loop or switch. */
    IrVariable *flag;
    Table pending; /* From its labels to the flags of jumps on their way. */
    struct FlagScope *outer;
    Table entered; /* The labels that a jump from outside their tangle leads to. */
} FlagScope;

static void predicate_stmts(const IrBuilder *out, IrBlock block, FlagScope *outer);

bool predicate_is_loop(const IrStmt *item)
{
    return item->kind == IR_LOOP && holds_construct(item);
}

IrStmt *predicate_construct(IrStmt *item)
{
    if (item->kind == IR_IF && item->body.count == 1)
        item = item->body.items[0];
    return item->kind == IR_CONSTRUCT ? item : NULL;
}

static void guard(const IrBuilder *out, IrVariable *flag, IrStmt *stmt)
{
    IrBlock block = block_of(stmt);
    IrBuilder here = {out->unit, out->block, stmt->at};
    if (flag)
        QUOTE(&here, "if ($1) $2", flag, &block);
    else
        ir_emit_block(out, block);
}

static IrVariable *define_flag(const IrBuilder *out, const char *name, IrVariable *start)
{
    return ir_define(out, name, start ? ir_variable(start) : ir_int(1));
}

/* Jumps ---------------------------------------------------------------------------------------- */

typedef struct {
    bool in_loop, in_breakable;
} Nesting;

typedef struct {
    Table labels; /* Those inside the code. */
    IrLabel *end;
    FlagScope *scope;
    IrUnit *unit;
} Escapes;

static bool note_label(IrStmt *stmt, void *labels)
{
    if (stmt->kind == IR_LABEL)
        table_put(labels, stmt->label, stmt);
    return true;
}

static bool escapes(const IrStmt *stmt, Nesting nesting, const Table *labels)
{
    return stmt->kind == IR_RETURN || (stmt->kind == IR_BREAK && !nesting.in_breakable) ||
           (stmt->kind == IR_CONTINUE && !nesting.in_loop) ||
           (stmt->kind == IR_GOTO && !table_get(labels, stmt->label));
}

static void clear_flags(const IrBuilder *out, const IrStmt *jump, FlagScope *scope)
{
    for (IrVariable *cleared = NULL; scope; cleared = scope->flag, scope = scope->outer) {
        if (scope->flag && scope->flag != cleared)
            QUOTE(out, "$1 = 0;", scope->flag);
        IrVariable *pending =
            jump->kind == IR_GOTO ? table_get(&scope->pending, jump->label) : NULL;
        if (pending)
            QUOTE(out, "$1 = 1;", pending);
        if (pending || (jump->kind == IR_BREAK && scope->kind == SCOPE_BREAKABLE) ||
            (jump->kind == IR_CONTINUE && scope->kind == SCOPE_ROUND))
            return;
    }
    if (jump->kind == IR_GOTO)
        error_at(jump->at,
                 "on a device, 'goto %s' cannot jump into a block across a parallel "
                 "region or a barrier; move the label out of the block",
                 jump->label->name);
}

static void replace_escapes(Escapes *found, IrBlock *block, Nesting nesting)
{
    IrBlock kept = {0};
    FOR_EACH (item, *block) {
        IrStmt *stmt = *item;
        if (escapes(stmt, nesting, &found->labels)) {
            IrBuilder out = {found->unit, &kept, stmt->at};
            clear_flags(&out, stmt, found->scope);
            ir_emit(&out, IR_GOTO)->label = found->end;
            continue;
        }
        Nesting inner = {nesting.in_loop || stmt->kind == IR_LOOP,
                         nesting.in_breakable || stmt->kind == IR_LOOP || stmt->kind == IR_SWITCH};
        /* A `return` inside a construct ends only that. */
        if (stmt->kind != IR_CONSTRUCT) {
            replace_escapes(found, &stmt->body, inner);
            replace_escapes(found, &stmt->other, inner);
        }
        LIST_PUSH(kept, stmt);
    }
    *block = kept;
}

static bool is_goto(const IrStmt *stmt, const void *label)
{
    return stmt->kind == IR_GOTO && stmt->label == label;
}

/* Drops the jumps to `end` that would get there anyway. */
static void drop_final_jumps(IrBlock *block, const IrLabel *end)
{
    IrStmt *last = block->count ? LIST_LAST(*block) : NULL;
    if (last && is_goto(last, end)) {
        block->count--;
    } else if (last && (last->kind == IR_IF || last->kind == IR_BLOCK)) {
        drop_final_jumps(&last->body, end);
        drop_final_jumps(&last->other, end);
    }
}

/* Emits statements with no construct in them as one item. */
static void predicate_plain(const IrBuilder *out, IrBlock block, FlagScope *scope)
{
    Escapes found = {.end = ir_new_label("left"), .scope = scope, .unit = out->unit};
    Location at = block.items[0]->at;
    ir_walk_block(block, note_label, &found.labels);
    replace_escapes(&found, &block, (Nesting){0});
    drop_final_jumps(&block, found.end);
    IrBuilder tail = {out->unit, &block, at};
    if (ir_any_stmt(block, is_goto, found.end))
        ir_emit(&tail, IR_LABEL)->label = found.end;
    if (block.count != 1) {
        IrBlock inner = block;
        block = (IrBlock){0};
        ir_emit(&tail, IR_BLOCK)->body = inner;
    }
    guard(out, scope->flag, block.items[0]);
}

/* Structured statements ------------------------------------------------------------------------ */

static void set_flag(const IrBuilder *out, IrVariable *active, IrVariable *flag, IrExpr *condition)
{
    IrBlock set = {0};
    IrBuilder inner = ir_into(out, &set);
    QUOTE(&inner, "$1 = $2 != 0;", flag, condition);
    guard(out, active, set.items[0]);
}

static void predicate_branch(const IrBuilder *out, IrBlock block, IrVariable *flag,
                             FlagScope *outer)
{
    FlagScope scope = {SCOPE_PLAIN, flag, .outer = outer};
    predicate_stmts(out, block, &scope);
}

static void predicate_if(const IrBuilder *out, IrStmt *choice, FlagScope *scope)
{
    IrVariable *taken = ir_define(out, "taken", ir_int(0)), *other = NULL;
    set_flag(out, scope->flag, taken, choice->value);
    if (choice->other.count) {
        other = ir_define(out, "not_taken", ir_int(0));
        set_flag(out, scope->flag, other, QUOTE_EXPR("!$1", taken));
    }
    predicate_branch(out, choice->body, taken, scope);
    predicate_branch(out, choice->other, other, scope);
}

static void predicate_loop(const IrBuilder *out, IrStmt *loop, FlagScope *outer)
{
    FlagScope scope = {SCOPE_BREAKABLE, define_flag(out, "looping", outer->flag), .outer = outer};
    if (loop->value && !loop->loop.tests_after)
        set_flag(out, outer->flag, scope.flag, loop->value);
    IrStmt *rounds = ir_emit(out, IR_LOOP);
    rounds->loop.tests_after = true;
    rounds->value = ir_variable(scope.flag);

    IrBuilder body = ir_into(out, &rounds->body);
    FlagScope round = {SCOPE_ROUND, scope.flag, .outer = &scope};
    if (flow_exits(loop->body))
        round.flag = define_flag(&body, "in_round", scope.flag);
    predicate_stmts(&body, loop->body, &round);
    predicate_stmts(&body, loop->other, &scope);
    if (loop->value)
        set_flag(&body, scope.flag, scope.flag, loop->value);
}

static bool has_case(IrBlock block)
{
    FOR_EACH (stmt, block)
        if ((*stmt)->kind == IR_CASE ||
            ((*stmt)->kind != IR_SWITCH && (has_case((*stmt)->body) || has_case((*stmt)->other))))
            return true;
    return false;
}

/* A switch is a block that starts with jumps to labels. */
static void predicate_switch(const IrBuilder *out, IrStmt *choice, FlagScope *outer)
{
    IrBlock block = {0};
    IrBuilder jumps = ir_into(out, &block);
    IrVariable *selector = ir_define(&jumps, "selector", choice->value);
    IrLabel *otherwise = NULL;
    FOR_EACH (item, choice->body) {
        IrStmt *stmt = *item;
        if (stmt->kind != IR_CASE)
            continue;
        IrLabel *label = ir_new_label("case");
        if (stmt->value) {
            QUOTE(&jumps, "if ($1 == $2) {}", selector, stmt->value);
            IrBuilder taken = ir_into(out, &LIST_LAST(block)->body);
            ir_emit(&taken, IR_GOTO)->label = label;
        } else {
            otherwise = label;
        }
        *stmt = (IrStmt){IR_LABEL, stmt->at, .label = label};
    }
    if (has_case(choice->body))
        error_at(choice->at, "on a device, the cases of a switch that holds a parallel region or a "
                             "barrier must stand directly in its body");
    ir_emit(&jumps, otherwise ? IR_GOTO : IR_BREAK)->label = otherwise;
    ir_emit_block(&jumps, choice->body);
    FlagScope scope = {SCOPE_BREAKABLE, define_flag(out, "in_switch", outer->flag), .outer = outer};
    predicate_stmts(out, block, &scope);
}

static void predicate_collective(const IrBuilder *outer, IrStmt *stmt, FlagScope *scope)
{
    IrBuilder out = {outer->unit, outer->block, stmt->at};
    if (stmt->kind == IR_CONSTRUCT)
        guard(&out, scope->flag, stmt);
    else if (stmt->kind == IR_IF)
        predicate_if(&out, stmt, scope);
    else if (stmt->kind == IR_LOOP)
        predicate_loop(&out, stmt, scope);
    else if (stmt->kind == IR_SWITCH)
        predicate_switch(&out, stmt, scope);
    else
        predicate_branch(&out, stmt->body, scope->flag, scope);
}

/* Blocks --------------------------------------------------------------------------------------- */

/* Returns the end of the statements from `first` that backward jumps tie together. */
static size_t end_of_tangle(IrBlock block, size_t first, bool spans_constructs)
{
    size_t end = first + 1;
    for (size_t i = first; i < end; i++) {
        const IrStmt *stmt = block.items[i];
        for (size_t j = i + 1; stmt->kind == IR_LABEL && j < block.count; j++) {
            if (!spans_constructs && holds_construct(block.items[j]))
                break;
            if (j >= end && ir_any_stmt(block_of(block.items[j]), is_goto, stmt->label))
                end = j + 1;
        }
    }
    return end;
}

static Table find_entered(IrBlock block)
{
    Table entered = {0};
    for (size_t first = 0, end; first < block.count; first = end) {
        end = end_of_tangle(block, first, false);
        for (size_t i = first + 1; i < end; i++) {
            IrStmt *stmt = block.items[i];
            if (stmt->kind == IR_LABEL &&
                (ir_any_stmt(block_part(block, 0, first), is_goto, stmt->label) ||
                 ir_any_stmt(block_part(block, end, block.count), is_goto, stmt->label)))
                table_put(&entered, stmt->label, stmt);
        }
    }
    return entered;
}

/* Statements with no construct in them. A jump may be on its way to any of their labels. */
static void predicate_tangle(const IrBuilder *out, IrBlock tangle, FlagScope *scope)
{
    IrBlock plain = {0};
    IrBuilder entry = ir_into(out, &plain);
    FOR_EACH (stmt, tangle) {
        if ((*stmt)->kind != IR_LABEL ||
            (stmt != tangle.items && !table_get(&scope->entered, (*stmt)->label)))
            continue;
        IrVariable *pending = table_get(&scope->pending, (*stmt)->label);
        QUOTE(out, "$1 |= $2;", scope->flag, pending);
        if (stmt == tangle.items) {
            QUOTE(out, "$1 = 0;", pending);
            continue;
        }
        QUOTE(&entry, "if ($1) $1 = 0;", pending);
        IrBuilder taken = ir_into(out, &LIST_LAST(plain)->body);
        ir_emit(&taken, IR_GOTO)->label = (*stmt)->label;
    }
    FOR_EACH (stmt, tangle)
        if ((*stmt)->kind != IR_DECLARE)
            LIST_PUSH(plain, *stmt);
    if (plain.count > (tangle.items[0]->kind == IR_LABEL))
        predicate_plain(out, plain, scope);
}

static void predicate_part(const IrBuilder *out, IrBlock part, FlagScope *scope);

/* Statements that jumps lead back across a construct: another round runs while one is on its way.
 */
static void predicate_cycle(const IrBuilder *out, IrBlock cycle, FlagScope *scope)
{
    IrVariable *through = ir_define(out, "through", ir_int(0)),
               *again = ir_declare(out, "jumps_back", IR_INT);
    IrStmt *rounds = ir_emit(out, IR_LOOP);
    rounds->loop.tests_after = true;
    rounds->value = ir_variable(again);

    IrBuilder body = ir_into(out, &rounds->body);
    size_t head = end_of_tangle(cycle, 0, false);
    predicate_tangle(&body, block_part(cycle, 0, head), scope);
    predicate_part(&body, block_part(cycle, head, cycle.count), scope);
    QUOTE(&body, "$1 |= $2; $2 = 0; $3 = 0;", through, scope->flag, again);
    FOR_EACH (stmt, cycle)
        if ((*stmt)->kind == IR_LABEL)
            QUOTE(&body, "$1 |= $2;", again,
                  (IrVariable *)table_get(&scope->pending, (*stmt)->label));
    QUOTE(out, "$1 = $2;", scope->flag, through);
}

static void predicate_part(const IrBuilder *out, IrBlock part, FlagScope *scope)
{
    for (size_t i = 0, end; i < part.count; i = end) {
        end = end_of_tangle(part, i, true);
        if (holds_construct(part.items[i]))
            predicate_collective(out, part.items[i], scope);
        else if (end > end_of_tangle(part, i, false))
            predicate_cycle(out, block_part(part, i, end), scope);
        else
            predicate_tangle(out, block_part(part, i, end), scope);
    }
}

static void predicate_stmts(const IrBuilder *out, IrBlock block, FlagScope *outer)
{
    FlagScope scope = {SCOPE_PLAIN, outer->flag, .outer = outer, .entered = find_entered(block)};
    FOR_EACH (stmt, block) {
        if ((*stmt)->kind == IR_DECLARE)
            ir_emit_block(out, block_of(*stmt));
        if ((*stmt)->kind != IR_LABEL)
            continue;
        if (scope.flag == outer->flag)
            scope.flag = define_flag(out, "in_block", outer->flag);
        table_put(&scope.pending, (*stmt)->label, ir_define(out, "jumping", ir_int(0)));
    }
    predicate_part(out, block, &scope);
}

static bool returns(const IrStmt *stmt, const void *unused)
{
    (void)unused;
    return stmt->kind == IR_RETURN;
}

void predicate_block(const IrBuilder *out, IrBlock block, IrVariable *active)
{
    if (ir_any_stmt(block, returns, NULL))
        active = define_flag(out, "running", active);
    FlagScope scope = {.kind = SCOPE_PLAIN, .flag = active};
    predicate_stmts(out, block, &scope);
}
