/* A kernel's source for a GPU. */
#include "backend/passes.h"

BackendRequest backend_request(ProgramUnit *unit, IrFunction *kernel, const OmpiccTarget *target)
{
    BackendRequest request = {
        .kernel = kernel, .target = target, .schedule = BACKEND_LAST_SCHEDULE};
    LIST_PUSH(request.units, unit);
    return request;
}

/* A wrong guess costs a build at the first launch, no more. runtime/launch/geometry.c decides. */
static unsigned likely_facts(const struct ompicc_traits *traits, const OmpiccTarget *target)
{
    unsigned unlikely = OMPICC_FACT_THREAD_TEAMS | (target->is_cpu ? 0 : OMPICC_FACT_ONE_THREAD);
    bool has_many_teams =
        (traits->flags & OMPICC_DISTRIBUTES) && !(traits->flags & OMPICC_DISTRIBUTES_THREADS);
    if (target->lanes == 1 || traits->form == OMPICC_FORM_SERIAL)
        unlikely |=
            OMPICC_FACT_WHOLE_SUBGROUPS | OMPICC_FACT_SUBGROUP_TEAMS | OMPICC_FACT_FULL_GROUP;
    else if (!has_many_teams)
        unlikely |= OMPICC_FACT_SUBGROUP_TEAMS;
    else if (traits->form == OMPICC_FORM_TEAM)
        unlikely |= OMPICC_FACT_FULL_GROUP;
    if (traits->team_bytes || (traits->flags & OMPICC_USES_STACK))
        unlikely |= OMPICC_FACT_ONE_PASS;
    if (traits->flags & OMPICC_USES_STACK)
        unlikely |= OMPICC_FACT_FULL_GROUP;
    return traits->facts & ~unlikely;
}

BackendRequest backend_likely(BackendRequest request)
{
    request.schedule = 0;
    request.facts = 0;
    BackendRequest quiet = request;
    quiet.dump = NULL;
    request.facts = likely_facts(&passes_run(quiet)->code.traits, request.target);
    return request;
}

PrintedKernel job_printed_kernel(const Job *job, const char *name)
{
    const Kernel *kernel = &job->kernel;
    /* The cpu module's clones are for both cases. */
    unsigned facts = kernel->facts | (kernel->target->is_native ? OMPICC_FACT_DISTINCT : 0);
    return (PrintedKernel){
        .name = name,
        .functions = graph_post_order((IrFunctionList){job->program->roots.items, 1, 1}),
        .team_variables = job->team_variables,
        .traits = kernel->traits,
        .aligned = facts & OMPICC_FACT_ALIGNED ? job->aligned : 0,
        .required_lanes = kernel->target->requires_lanes && kernel->traits.flags & OMPICC_USES_LANES
                              ? kernel->target->lanes
                              : 0,
        .takes_slabs = kernel->lacks & OMPICC_LACKS_RESIDENCY,
        .restricted = facts & OMPICC_FACT_DISTINCT ? kernel_restrictable(kernel) : 0,
    };
}

PrintOptions job_print_options(const ProgramUnit *unit, const OmpiccTarget *target)
{
    bool never_contracts = target->is_cpu && (unit->flags & OMPICC_NO_CONTRACTION_ON_CPUS);
    return (PrintOptions){target->dialect,
                          unit->flags | (never_contracts ? OMPICC_NO_CONTRACTION : 0),
                          .omits_lines = unit->omits_lines};
}

BackendCode backend_gpu_code(BackendRequest request)
{
    Job *job = passes_run(request);
    PrintOptions options = job_print_options(request.units.items[0], request.target);
    options.stored_space = job->stored_space;
    FOR_EACH (unit, request.units)
        options.flags |= (*unit)->flags & OMPICC_NO_STRICT_ALIASING;
    PrintedKernel printed = job_printed_kernel(job, request.kernel->name);
    job->code.source = print_gpu_source(&options, &printed);
    return job->code;
}
