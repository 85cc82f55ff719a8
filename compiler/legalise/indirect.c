/* Calls through pointers. OpenCL has none, so on a GPU a function's address is a number, and a call
 * is a switch over the functions whose address any file takes and whose signature fits. The cpu
 * module has real pointers. */
#include "legalise/legalise.h"

#include "base/arena.h"

typedef struct {
    Program *program;
    SourceFunctionList candidates;
    bool takes_host_addresses; /* Some function is `declare target indirect`. */
    bool is_prepared;
} Dispatch;

static void prepare(Dispatch *dispatch)
{
    Table seen = {0};
    FOR_EACH (unit, dispatch->program->sources) {
        SourceFunctionList taken = symbols_address_taken(*unit);
        FOR_EACH (source, taken) {
            SourceFunction bound = binding_function(dispatch->program, *source);
            const char *number =
                intern(arena_format("%lx", symbols_function_number(bound.unit, bound.function)));
            dispatch->takes_host_addresses |= source->function->is_indirect;
            if (!table_get(&seen, number))
                LIST_PUSH(dispatch->candidates, bound);
            table_put(&seen, number, number);
        }
    }
    dispatch->is_prepared = true;
}

static bool is_passed_alike(const IrType *a, const IrType *b)
{
    return a->kind == b->kind && a->size == b->size;
}

/* Programs cast between pointers to functions that differ only in what their pointers point at. */
static bool is_candidate(const IrStmt *call, const IrFunction *function)
{
    if (!call_fits(call, function))
        return false;
    for (size_t i = 0; i < call->arguments.count; i++)
        if (!is_passed_alike(call->arguments.items[i]->type, function->parameters.items[i]->type))
            return false;
    return call->call.result->kind == IR_VOID ||
           is_passed_alike(call->call.result, function->result);
}

static void emit_switch(Dispatch *dispatch, const IrBuilder *out, const IrStmt *call)
{
    IrStmt *choice = ir_emit(out, IR_SWITCH);
    choice->value = call->value;
    IrBuilder cases = ir_into(out, &choice->body);
    FOR_EACH (source, dispatch->candidates) {
        if (!is_candidate(call, source->function))
            continue;
        IrFunction *callee = program_join(dispatch->program, *source);
        if (!callee->is_defined || !call_fits(call, callee))
            continue;
        ir_emit(&cases, IR_CASE)->value =
            ir_integer(IR_WORD, symbols_function_number(source->unit, source->function));
        call_emit(&cases, call, callee);
        ir_emit(&cases, IR_BREAK);
    }
    ir_emit(&cases, IR_CASE);
    QUOTE(&cases, "ompicc_bad_call();");
}

static bool lower_call(const IrBuilder *out, IrStmt *stmt, void *context)
{
    Dispatch *dispatch = context;
    if (stmt->kind != IR_CALL || stmt->call.function)
        return false;
    if (!dispatch->is_prepared)
        prepare(dispatch);
    /* Another file may have made the pointer, and the cpu module will never see that file. */
    dispatch->program->needs_other_files = dispatch->program->calls_pointers = true;
    bool is_cpu = dispatch->program->target->is_native;
    if (is_cpu || dispatch->takes_host_addresses) {
        IrVariable *callee = ir_declare(out, "callee", IR_WORD);
        QUOTE(out, "$1 = ompicc_device_function($2);", callee, stmt->value);
        stmt->value = ir_variable(callee);
    }
    if (is_cpu)
        QUOTE(out, "if (!$1) ompicc_bad_call();", stmt->value);
    else
        emit_switch(dispatch, out, stmt);
    return !is_cpu;
}

void indirect_lower(Program *program)
{
    program_rewrite(program, lower_call, &(Dispatch){.program = program});
}
