/* Puts a function's body in place of a call to it. */
#include "kernel/expansion.h"

typedef struct {
    IrVariable *result;
    IrLabel *end;
    bool jumps;
} Exit;

static bool replace_return(const IrBuilder *out, IrStmt *stmt, void *context)
{
    Exit *exit = context;
    if (stmt->kind != IR_RETURN)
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
    ir_rewrite_block(out->unit, body, replace_return, &exit);
    ir_emit(out, IR_BLOCK)->body = *body;
    if (exit.jumps)
        ir_emit(out, IR_LABEL)->label = exit.end;
    if (call->target)
        ir_assign(out, call->target, ir_variable(exit.result));
}
