/* Stopping a thread, after `abort`, a failed assertion or an exhausted stack. OpenCL has no way out
 * of a kernel but to return, so the thread sets a flag, and each caller that sees it returns too.
 * The cpu module's threads just leave. Either way it may hold a lock, so those who wait stop too.
 */
#include "legalise/legalise.h"

typedef struct {
    Program *program;
    const IrFunction *function;
} Stopping;

IrGlobal *stop_flag(Program *program)
{
    return ir_thread_global(&program->unit, "ompicc_stopped", IR_INT);
}

static void emit_return(const IrBuilder *out, IrType *result)
{
    IrExpr *value = NULL;
    if (ir_is_scalar(result)) {
        value = ir_cast(result, ir_int(0));
    } else if (result->kind != IR_VOID) {
        value = ir_variable(ir_declare(out, "nothing", result));
        ir_emit(out, IR_ZERO)->target = ir_copy_expr(value);
    }
    ir_emit(out, IR_RETURN)->value = value;
}

static bool lower_stmt(const IrBuilder *out, IrStmt *stmt, void *context)
{
    const Stopping *stopping = context;
    Program *program = stopping->program;
    if (stmt->kind == IR_STOP) {
        QUOTE(out, "$1 = 1;", stop_flag(program));
        emit_return(out, stopping->function->result);
        return true;
    }
    if (stmt->kind != IR_CALL || !table_get(&program->may_stop, stmt->call.function))
        return false;
    LIST_PUSH(*out->block, stmt);
    IrStmt *check = ir_emit(out, IR_IF);
    check->value = ir_global(stop_flag(program));
    IrBuilder leave = ir_into(out, &check->body);
    emit_return(&leave, stopping->function->result);
    return true;
}

static bool is_stop(const IrStmt *stmt, const void *unused)
{
    (void)unused;
    return stmt->kind == IR_STOP;
}

static void lower_functions(Program *program, IrFunctionList functions)
{
    FOR_EACH (function, functions)
        if (ir_any_stmt((*function)->body, is_stop, NULL))
            table_put(&program->may_stop, *function, *function);
    graph_mark_callers(&program->unit, &program->may_stop);
    FOR_EACH (function, functions)
        if (table_get(&program->may_stop, *function))
            ir_rewrite_block(&program->unit, &(*function)->body, lower_stmt,
                             &(Stopping){program, *function});
}

static bool follow_after_pause(const IrBuilder *out, IrStmt *stmt, void *unused)
{
    (void)unused;
    if (stmt->kind == IR_EFFECT && stmt->builtin == IR_BUILTIN_ompicc_pause)
        QUOTE(out, "ompicc_follow_stop();");
    return false;
}

void stop_waiters(Program *program)
{
    bool can_stop = program->needs_other_files || graph_cycles(&program->unit).entries;
    FOR_EACH (function, program->unit.functions)
        can_stop |= ir_any_stmt((*function)->body, is_stop, NULL);
    if (can_stop)
        program_rewrite(program, follow_after_pause, NULL);
}

void stop_lower(Program *program)
{
    /* These will get frames on the device stack, which may run out. */
    program->may_stop = graph_cycles(&program->unit);
    lower_functions(program, graph_post_order(program->roots));
    program->catch_up = lower_functions;
}
