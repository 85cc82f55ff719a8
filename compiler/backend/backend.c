/* The back end's pipelines: for a kernel on a GPU, and for a unit on the cpu module. */
#include "backend/program.h"

#include "backend/soft_double.h"
#include "base/arena.h"

/* A kernel on its way through the passes. */
typedef struct {
    Program *program;
    Kernel kernel;
    Access access;
    uint64_t aligned; /* The captures that gain by OMPICC_VARIANT_ALIGNED. */
    BackendSymbolList symbols;
} Job;

/* The passes that see OpenMP's constructs and the user's own calls. */
static void run_early_passes(Program *program)
{
    indirect_lower(program);
    constants_fold(program);
    narrow_doubles(program);
    if (program->dialect != OMPICC_CPU && !program->link.has_software_doubles)
        powers_reduce(program);
    if (program->dialect == OMPICC_CPU)
        recursion_guard(program);
    stop_waiters(program);
    program_prune(program);
}

static void describe_captures(Job *job)
{
    struct ompicc_traits *traits = &job->kernel.traits;
    const Access *access = &job->access;
    traits->pointers = access->used;
    traits->written = access->written;
    if (access->reads_anywhere || access->writes_anywhere || access->reaches_runtime)
        traits->flags |= OMPICC_LOADS_POINTERS;
    if (access_restrictable(access, job->kernel.communicates))
        traits->variants |= OMPICC_VARIANT_DISTINCT;
    if (job->aligned)
        traits->variants |= OMPICC_VARIANT_ALIGNED;
}

/* Takes a kernel from its lowered form to one that any grid can run. */
static Job expand(Program *program, IrFunction *source)
{
    IrFunction *function =
        program_join(program, (SourceFunction){program->sources.items[0], source});
    LIST_PUSH(program->roots, function);
    Job job = {program, .kernel = {&program->unit, function, program->dialect}};

    run_early_passes(program);
    job.access = access_analyse(program);
    job.aligned = access_worth_aligning(&job.kernel, job.access.used);
    stop_lower(program);

    /* The expansion may rely on what is known of the captures, and may rule more out. */
    describe_captures(&job);
    kernel_expand(&job.kernel);
    job.kernel.traits.variants &= ~(unsigned)OMPICC_VARIANT_DISTINCT;
    describe_captures(&job);
    program->roots.items[0] = job.kernel.function;
    if (job.kernel.solo)
        LIST_PUSH(program->roots, job.kernel.solo);
    program_prune(program);

    if (program->dialect != OMPICC_CPU)
        recursion_lower(program);
    if (!program->link.has_software_doubles)
        constants_embed(program);
    job.symbols = globals_lower(program);
    program_prune(program);
    kernel_finish(&job.kernel);
    return job;
}

static PrintedKernel printed_kernel(const Job *job, const char *name)
{
    return (PrintedKernel){
        .name = name,
        .functions = graph_post_order((IrFunctionList){job->program->roots.items, 1, 1}),
        .traits = job->kernel.traits,
        .aligned = job->aligned,
        .restricted = access_restrictable(&job->access, job->kernel.communicates),
    };
}

static PrintOptions print_options(const BackendUnit *unit, enum ompicc_dialect dialect)
{
    return (PrintOptions){dialect, .flags = unit->flags, .omits_lines = unit->omits_lines};
}

BackendCode backend_link(BackendUnitList units, IrFunction *kernel, enum ompicc_dialect dialect,
                         LinkOptions link)
{
    Program *program = program_new(units, dialect);
    program->link = link;
    PrintOptions options = print_options(units.items[0], dialect);

    Job job = expand(program, kernel);
    bool emulates = link.has_software_doubles && soft_double_replace(&program->unit);
    context_lower(program);
    padding_for_atomics(program);
    legalise(program);
    IrVariableList team_variables = team_memory_hoist(program->roots.items[0]);
    options.stored_space = spaces_infer(program);
    atomics_dispatch(program);
    if (dialect == OMPICC_OPENCL)
        unroll_short_loops(program);
    angles_pair(program);
    job.kernel.traits.flags |= traits_find(program);
    if (program->calls_pointers)
        job.kernel.traits.flags |= OMPICC_CALLS_POINTERS;
    if (link.has_software_doubles && !emulates)
        job.kernel.traits.flags &= ~(unsigned)OMPICC_USES_DOUBLE;

    PrintedKernel printed = printed_kernel(&job, kernel->name);
    printed.team_variables = team_variables;
    return (BackendCode){
        .traits = job.kernel.traits,
        .remark = job.kernel.remark,
        .source = print_gpu_source(&options, &printed),
        .needs_other_files = program->needs_other_files,
        .symbols = job.symbols,
    };
}

static BackendUnitList only(BackendUnit *unit)
{
    BackendUnitList units = {0};
    LIST_PUSH(units, unit);
    return units;
}

BackendCode backend_gpu_kernel(BackendUnit *unit, IrFunction *kernel, enum ompicc_dialect dialect)
{
    return backend_link(only(unit), kernel, dialect, (LinkOptions){0});
}

static BackendCode *add_cpu_kernel(PrintedFile *file, BackendUnit *unit, IrFunction *kernel)
{
    Program *program = program_new(only(unit), OMPICC_CPU);
    Job job = expand(program, kernel);
    context_clear(program);
    legalise(program);
    job.kernel.traits.flags |= traits_find(program);

    const char *entry = arena_format("%s_%s", kernel->name, unit->identity);
    PrintedKernel printed = printed_kernel(&job, entry);
    printed.checked_functions = graph_copy(printed.functions, &(Table){0});
    if (job.kernel.solo)
        printed.solo_functions =
            graph_copy(graph_post_order((IrFunctionList){&job.kernel.solo, 1, 1}), &(Table){0});
    LIST_PUSH(file->kernels, printed);
    return NEW(BackendCode, job.kernel.traits, job.kernel.remark, .entry = entry);
}

/* The functions that other files may call, by name or through a pointer. */
static void add_cpu_exports(PrintedFile *file, BackendUnit *unit)
{
    Program *program = program_new(only(unit), OMPICC_CPU);
    SourceFunctionList exports = symbols_exported(unit);
    FOR_EACH (export, exports)
        LIST_PUSH(program->roots, program_join(program, *export));

    run_early_passes(program);
    kernel_expand_exported(&program->unit);
    program_prune(program);
    constants_embed(program);
    globals_lower(program);
    legalise(program);

    Table twins = {0};
    file->exports = graph_post_order(program->roots);
    file->checked_exports = graph_copy(file->exports, &twins);
    for (size_t i = 0; i < exports.count; i++) {
        const IrFunction *source = exports.items[i].function;
        IrFunction *function = program->roots.items[i];
        function->name = symbols_cpu_function(backend_symbol_name(unit, NULL, source));
        bool is_unique = source->linkage == IR_EXTERNAL && !source->is_library;
        function->linkage = is_unique ? IR_EXTERNAL : IR_COMMON;
        cpu_divert_when_checking(program, function, table_get(&twins, function));
    }
}

BackendCpuFile backend_cpu_file(BackendUnit *unit)
{
    BackendCpuFile result = {0};
    PrintedFile file = {0};
    add_cpu_exports(&file, unit);
    FOR_EACH (function, unit->ir->functions)
        if ((*function)->is_kernel)
            table_put(&result.codes, *function, add_cpu_kernel(&file, unit, *function));
    BackendSymbolList symbols = backend_symbols(unit);
    FOR_EACH (symbol, symbols)
        if (symbol->global)
            LIST_PUSH(file.pointers, backend_cpu_name(unit, symbol));
    PrintOptions options = print_options(unit, OMPICC_CPU);
    result.source = print_cpu_source(&options, &file);
    return result;
}

const char *backend_shape_function(const IrFunction *kernel, const char *name)
{
    return print_shape_function(kernel_shape_function(kernel), name);
}
