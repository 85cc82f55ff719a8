#include "ir/inline.h"

#include "ir/flow.h"
#include "ir/usage.h"

enum { DEEPEST_INLINING = 3, LONGEST_INLINED = 400 };

typedef struct {
    IrVariable *result;
    IrLabel *end;
    bool jumps;
    Table stops; /* The returns inside constructs, which only a thread that stops takes. */
} Returns;

static bool note_stop(IrStmt *stmt, void *stops)
{
    if (stmt->kind == IR_RETURN) {
        stmt->value = NULL;
        table_put(stops, stmt, stmt);
    }
    return true;
}

static bool find_stops(IrStmt *stmt, void *stops)
{
    if (stmt->kind == IR_CONSTRUCT)
        ir_walk_stmt(stmt, note_stop, stops);
    return stmt->kind != IR_CONSTRUCT;
}

static bool replace_return(const IrBuilder *out, IrStmt *stmt, void *context)
{
    Returns *exit = context;
    if (stmt->kind != IR_RETURN || table_get(&exit->stops, stmt))
        return false;
    if (stmt->value && exit->result)
        ir_assign(out, ir_variable(exit->result), stmt->value);
    ir_emit(out, IR_GOTO)->label = exit->end;
    exit->jumps = true;
    return true;
}

/* A return at the very end needs no jump, and `if (c) return a; rest` has an `else`. */
static void drop_last_returns(const IrBuilder *out, IrVariable *result)
{
    IrBlock *block = out->block;
    for (size_t i = 0; i + 1 < block->count; i++) {
        IrStmt *choice = block->items[i];
        if (choice->kind != IR_IF || choice->other.count || !choice->body.count ||
            LIST_LAST(choice->body)->kind != IR_RETURN)
            continue;
        IrBlock rest = {block->items + i + 1, block->count - i - 1, 0};
        if (flow_has_entrance(rest) || holds_construct(&(IrStmt){IR_BLOCK, .body = rest}))
            break;
        ir_prepend(&choice->other, rest);
        block->count = i + 1;
    }
    IrStmt *last = block->count ? LIST_LAST(*block) : NULL;
    if (last && (last->kind == IR_IF || last->kind == IR_BLOCK)) {
        drop_last_returns(&(IrBuilder){out->unit, &last->body, last->at}, result);
        drop_last_returns(&(IrBuilder){out->unit, &last->other, last->at}, result);
    } else if (last && last->kind == IR_RETURN) {
        block->count--;
        if (last->value && result)
            ir_assign(out, ir_variable(result), last->value);
    }
}

void inline_call(const IrBuilder *out, const IrStmt *call)
{
    IrFunction *callee = ir_copy_function(call->call.function);
    Returns exit = {.end = ir_new_label("returned")};
    if (call->target)
        exit.result = ir_declare(out, callee->name, callee->result);
    for (size_t i = 0; i < callee->parameters.count; i++) {
        IrVariable *parameter = callee->parameters.items[i];
        ir_emit(out, IR_DECLARE)->variable = parameter;
        ir_assign(out, ir_variable(parameter), call->arguments.items[i]);
    }

    IrBlock *body = &callee->body;
    drop_last_returns(&(IrBuilder){out->unit, body, out->at}, exit.result);
    ir_walk_block(*body, find_stops, &exit.stops);
    ir_rewrite_block(out->unit, body, replace_return, &exit);
    ir_emit(out, IR_BLOCK)->body = *body;
    if (exit.jumps)
        ir_emit(out, IR_LABEL)->label = exit.end;
    if (call->target)
        ir_assign(out, call->target, ir_variable(exit.result));
}

static bool inline_small(const IrBuilder *out, IrStmt *stmt, void *unused)
{
    (void)unused;
    const IrFunction *callee = stmt->kind == IR_CALL ? stmt->call.function : NULL;
    if (!callee || !callee->is_defined || callee->is_library ||
        block_size(callee->body) > LONGEST_INLINED)
        return false;
    inline_call(out, stmt);
    return true;
}

void inline_small_calls(IrUnit *unit, IrBlock *block)
{
    for (int depth = 0; depth < DEEPEST_INLINING && block_size(*block) < LONGEST_INLINED; depth++)
        ir_rewrite_block(unit, block, inline_small, NULL);
}
