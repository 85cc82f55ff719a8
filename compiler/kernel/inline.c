/* Puts a function's body in place of a call to it. */
#include "kernel/expansion.h"

enum { DEEPEST_INLINING = 3, LONGEST_INLINED = 400 };

typedef struct {
    IrVariable *result;
    IrLabel *end;
    bool jumps;
    Table stops; /* The returns inside constructs, which only a thread that stops takes. */
} Exit;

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
    Exit *exit = context;
    if (stmt->kind != IR_RETURN || table_get(&exit->stops, stmt))
        return false;
    if (stmt->value && exit->result)
        ir_assign(out, ir_variable(exit->result), stmt->value);
    ir_emit(out, IR_GOTO)->label = exit->end;
    exit->jumps = true;
    return true;
}

void inline_call(const IrBuilder *out, const IrStmt *call)
{
    IrFunction *callee = ir_copy_function(call->call.function);
    Exit exit = {.end = ir_new_label("returned")};
    if (call->target)
        exit.result = ir_declare(out, callee->name, callee->result);
    for (size_t i = 0; i < callee->parameters.count; i++) {
        IrVariable *parameter = callee->parameters.items[i];
        ir_emit(out, IR_DECLARE)->variable = parameter;
        ir_assign(out, ir_variable(parameter), call->arguments.items[i]);
    }

    /* A return at the very end needs no jump. */
    IrBlock *body = &callee->body;
    if (body->count && LIST_LAST(*body)->kind == IR_RETURN) {
        IrExpr *value = body->items[--body->count]->value;
        IrBuilder last = ir_into(out, body);
        if (value && exit.result)
            ir_assign(&last, ir_variable(exit.result), value);
    }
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
