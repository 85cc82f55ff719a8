#include "ir/flow.h"

#include "ir/quote.h"
#include "ir/usage.h"

static bool is_label(const IrStmt *stmt, const void *label)
{
    return stmt->kind == IR_LABEL && (!label || stmt->label == label);
}

static unsigned exits_of(IrBlock block, IrBlock whole)
{
    unsigned exits = 0;
    FOR_EACH (next, block) {
        const IrStmt *stmt = *next;
        unsigned inner = exits_of(stmt->body, whole) | exits_of(stmt->other, whole);
        if (stmt->kind == IR_LOOP || is_construct(stmt, IR_SHARE))
            exits |= inner & EXIT_JUMP;
        else if (stmt->kind == IR_SWITCH)
            exits |= inner & ~(unsigned)EXIT_BREAK;
        else if (stmt->kind == IR_BREAK || stmt->kind == IR_CONTINUE)
            exits |= stmt->kind == IR_BREAK ? EXIT_BREAK : EXIT_CONTINUE;
        else if (stmt->kind == IR_RETURN || stmt->kind == IR_STOP ||
                 (stmt->kind == IR_GOTO && !ir_any_stmt(whole, is_label, stmt->label)))
            exits |= EXIT_JUMP;
        else
            exits |= inner;
    }
    return exits;
}

unsigned flow_exits(IrBlock block)
{
    return exits_of(block, block);
}

bool flow_has_case(IrBlock block)
{
    FOR_EACH (next, block) {
        const IrStmt *stmt = *next;
        if (stmt->kind == IR_CASE || (stmt->kind != IR_SWITCH && flow_has_case(stmt->body)) ||
            flow_has_case(stmt->other))
            return true;
    }
    return false;
}

bool flow_has_entrance(IrBlock block)
{
    return ir_any_stmt(block, is_label, NULL) || flow_has_case(block);
}

bool flow_is_straight(IrBlock block)
{
    FOR_EACH (stmt, block)
        if ((*stmt)->kind == IR_LABEL || (*stmt)->kind == IR_CASE || flow_exits(block_of(*stmt)))
            return false;
    return true;
}

static bool reads_itself(const IrStmt *stmt, const IrVariable *variable)
{
    FOR_EACH (argument, stmt->arguments)
        if (ir_mentions(*argument, variable))
            return true;
    bool only_writes = stmt->kind != IR_CONSTRUCT && ir_is_variable(stmt->target, variable);
    return ir_mentions(stmt->value, variable) ||
           (!only_writes && ir_mentions(stmt->target, variable));
}

FirstUse flow_first_use(IrBlock block, const IrVariable *variable)
{
    /* A jump may pass over any assignment. */
    bool is_entered = flow_has_entrance(block), may_have_left = false;
    FOR_EACH (next, block) {
        IrStmt *stmt = *next;
        FirstUse body = flow_first_use(stmt->body, variable);
        FirstUse other = flow_first_use(stmt->other, variable);
        if (reads_itself(stmt, variable) || body == FIRST_READS || other == FIRST_READS)
            return FIRST_READS;
        bool runs_body = stmt->kind == IR_BLOCK || (stmt->kind == IR_IF && other == FIRST_ASSIGNS);
        if (!is_entered &&
            (ir_is_variable(stmt->target, variable) || (runs_body && body == FIRST_ASSIGNS)))
            return may_have_left ? FIRST_NOTHING : FIRST_ASSIGNS;
        may_have_left = may_have_left || flow_exits(block_of(stmt));
    }
    return FIRST_NOTHING;
}

void flow_emit_iteration(const IrBuilder *out, IrBlock body)
{
    if (flow_exits(body) & (EXIT_BREAK | EXIT_CONTINUE))
        QUOTE(out, "do $1 while (0);", &body);
    else
        ir_emit_block(out, body);
}

typedef struct {
    const IrBuilder *out;
    IrBlock whole;
    IrLabel *end;
    IrVariable *taken; /* The number of the jump, from 1. */
    IrBlock jumps;
} Deferral;

static void defer_jump(Deferral *deferral, const IrBuilder *out, IrStmt *jump)
{
    if (!deferral->taken) {
        deferral->taken = ir_define(deferral->out, "jump", ir_int(0));
        deferral->end = ir_new_label("jumped");
    }
    if (jump->value) {
        IrVariable *result = ir_declare(deferral->out, "result", jump->value->type);
        ir_assign(out, ir_variable(result), jump->value);
        jump->value = ir_variable(result);
    }
    int number = (int)deferral->jumps.count + 1;
    IrBlock alone = block_of(jump);
    QUOTE((&(IrBuilder){out->unit, &deferral->jumps, out->at}), "if ($1 == $2) $3", deferral->taken,
          number, &alone);
    QUOTE(out, "$1 = $2;", deferral->taken, number);
    ir_emit(out, IR_GOTO)->label = deferral->end;
}

/* `leaving` has the kinds of exit that would leave the whole from here. */
static IrBlock with_deferred_jumps(Deferral *deferral, IrBlock block, unsigned leaving)
{
    IrBlock changed = {0};
    FOR_EACH (next, block) {
        IrStmt *stmt = *next;
        unsigned inner = stmt->kind == IR_LOOP     ? EXIT_JUMP
                         : stmt->kind == IR_SWITCH ? leaving & ~(unsigned)EXIT_BREAK
                                                   : leaving;
        if (!stmt->body.count && !stmt->other.count &&
            (exits_of(block_of(stmt), deferral->whole) & leaving)) {
            defer_jump(deferral, &(IrBuilder){deferral->out->unit, &changed, stmt->at}, stmt);
            continue;
        }
        stmt->body = with_deferred_jumps(deferral, stmt->body, inner);
        stmt->other = with_deferred_jumps(deferral, stmt->other, inner);
        LIST_PUSH(changed, stmt);
    }
    return changed;
}

DeferredJumps flow_defer_jumps(const IrBuilder *out, IrBlock *block)
{
    Deferral deferral = {out, .whole = *block};
    *block = with_deferred_jumps(&deferral, *block, EXIT_BREAK | EXIT_CONTINUE | EXIT_JUMP);
    if (deferral.end)
        ir_emit(&(IrBuilder){out->unit, block, out->at}, IR_LABEL)->label = deferral.end;
    return (DeferredJumps){deferral.taken ? ir_variable(deferral.taken) : ir_int(0),
                           deferral.jumps};
}
