/* A unit's code for the cpu module, which builds nothing at run time: so each schedule is here, and
 * a twin for OMPICC_CHECK. */
#include "backend/passes.h"

#include "base/arena.h"

const char *const *backend_cpu_options(const ProgramUnit *unit)
{
    LIST(const char *) options = {0};
    /* Whoever asks for a debugger keeps their own level of optimisation. */
    LIST_PUSH(options, unit->flags & OMPICC_DEBUG ? "-ftree-vectorize" : "-O3");
    LIST_PUSH(options, "-std=gnu11");
    LIST_PUSH(options, "-w");
    LIST_PUSH(options, "-fno-strict-aliasing");
    /* gcc before 12.4 makes addresses with a null base, and then drops the stores (bug 110702). */
    LIST_PUSH(options, "-fno-delete-null-pointer-checks");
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
static void divert_when_checking(Program *program, IrFunction *function, IrFunction *twin)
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

/* The functions that other files may call, by name or through a pointer. */
static void add_exports(PrintedFile *file, ProgramUnit *unit)
{
    BackendRequest request = backend_request(unit, NULL, ompicc_target_row(OMPICC_TARGET_CPU));
    Program *program = program_new(request.units, request.target);
    SourceFunctionList exports = symbols_exported(unit);
    FOR_EACH (export, exports)
        LIST_PUSH(program->roots, program_join(program, *export));
    passes_run_on_exports(program);

    Table twins = {0};
    file->exports = graph_post_order(program->roots);
    file->checked_exports = graph_copy(file->exports, &twins);
    for (size_t i = 0; i < exports.count; i++) {
        const IrFunction *source = exports.items[i].function;
        IrFunction *function = program->roots.items[i];
        function->name = symbols_cpu_function(symbols_name(unit, NULL, source));
        bool is_unique = source->linkage == IR_EXTERNAL && !source->is_library;
        function->linkage = is_unique ? IR_EXTERNAL : IR_COMMON;
        divert_when_checking(program, function, table_get(&twins, function));
    }
}

/* Launches seldom get past the first plain schedule, or want more than one thread in a team. */
static BackendCode *add_variant(PrintedFile *file, BackendRequest request)
{
    Job *job = passes_run(request);
    job->code.entry = arena_format("%s_%d%s_%s", request.kernel->name, request.schedule,
                                   request.facts ? "_alone" : "", request.units.items[0]->identity);
    PrintedKernel printed = job_printed_kernel(job, job->code.entry);
    bool follows_plain =
        request.schedule && !job->scheduling.schedules.items[request.schedule - 1].kind;
    printed.is_seldom_used =
        follows_plain || (printed.traits.form == OMPICC_FORM_TEAM && !request.facts);
    if ((size_t)request.schedule + 1 == job->code.schedule_count && !request.facts)
        printed.checked_functions = graph_copy(printed.functions, &(Table){0});
    LIST_PUSH(file->kernels, printed);
    return &job->code;
}

static const BackendCode *add_schedules(PrintedFile *file, BackendRequest request)
{
    BackendCode *code = add_variant(file, request);
    request.dump = NULL;
    BackendRequest alone = request;
    alone.facts = OMPICC_FACT_ONE_THREAD;
    if (code->traits.form == OMPICC_FORM_TEAM && !request.schedule)
        code->one_thread = add_variant(file, alone);
    if ((size_t)++request.schedule < code->schedule_count)
        code->next = add_schedules(file, request);
    return code;
}

/* Each kernel has its own copy of what it calls in the unit, so any part may hold it. */
BackendCpuFile backend_cpu_file(ProgramUnit *unit, size_t part_count, const char *dump)
{
    const OmpiccTarget *target = ompicc_target_row(OMPICC_TARGET_CPU);
    BackendCpuFile result = {0};
    LIST(PrintedFile) files = {0};
    while (files.count < part_count)
        LIST_PUSH(files, (PrintedFile){0});
    add_exports(files.items, unit);
    size_t dealt = 0;
    FOR_EACH (function, unit->ir->functions) {
        if (!(*function)->is_kernel)
            continue;
        BackendRequest request = backend_request(unit, *function, target);
        request.schedule = 0;
        request.dump = dump;
        PrintedFile *file = &files.items[dealt++ % part_count];
        table_put(&result.codes, *function, add_schedules(file, request));
    }
    ProgramSymbolList symbols = symbols_of_unit(unit);
    PrintOptions options = job_print_options(unit, target);
    FOR_EACH (file, files) {
        FOR_EACH (symbol, symbols)
            if (symbol->global)
                LIST_PUSH(file->pointers, symbols_cpu_name(unit, symbol));
        file->defines_pointers = file == files.items;
        LIST_PUSH(result.parts, print_cpu_source(&options, file));
    }
    return result;
}
