/* What only the cpu module's code needs: its compiler's options, and a way to its checked twin. */
#include "backend/program.h"

const char *const *backend_cpu_options(const BackendUnit *unit)
{
    LIST(const char *) options = {0};
    /* Whoever asks for a debugger keeps their own level of optimisation. */
    LIST_PUSH(options, unit->flags & OMPICC_DEBUG ? "-ftree-vectorize" : "-O3");
    LIST_PUSH(options, "-std=gnu11");
    LIST_PUSH(options, "-w");
    LIST_PUSH(options, "-fno-strict-aliasing");
    /* No device has errno or floating-point traps, and they stand in the vectoriser's way. */
    LIST_PUSH(options, "-fno-math-errno");
    LIST_PUSH(options, "-fno-trapping-math");
    /* Otherwise the user's option or the compiler's default holds, as for the host's code. */
    if (unit->flags & (OMPICC_NO_CONTRACTION | OMPICC_NO_CONTRACTION_ON_CPUS))
        LIST_PUSH(options, "-ffp-contract=off");
    if (unit->flags & OMPICC_FAST_MATH)
        LIST_PUSH(options, "-ffast-math");
    LIST_PUSH(options, NULL);
    return options.items;
}

/* Callers in other files know one name, so the function itself turns to its checked twin. */
void cpu_divert_when_checking(Program *program, IrFunction *function, IrFunction *twin)
{
    IrBlock prologue = {0}, diversion = {0};
    IrBuilder out = {&program->unit, &diversion, function->at};
    IrExprList arguments = {0};
    FOR_EACH (parameter, function->parameters)
        LIST_PUSH(arguments, ir_variable(*parameter));
    bool returns = function->result->kind != IR_VOID;
    IrExpr *result = returns ? ir_variable(ir_declare(&out, "result", function->result)) : NULL;
    ir_call(&out, ir_copy_expr(result), twin, arguments);
    ir_emit(&out, IR_RETURN)->value = result;
    out.block = &prologue;
    QUOTE(&out, "if (ompicc_is_checking()) $1", &diversion);
    ir_prepend(&function->body, prologue);
}
