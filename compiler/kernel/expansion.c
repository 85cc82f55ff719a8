/* Leads a kernel through the steps of the serial form, or of the guarded one. */
#include "kernel/expansion.h"

static bool take_reduce(const IrBuilder *out, IrStmt *stmt, void *reduces)
{
    (void)out;
    if (stmt->kind == IR_CONSTRUCT)
        LIST_PUSH(*(IrBlock *)reduces, stmt);
    return stmt->kind == IR_CONSTRUCT;
}

/* Opens the blocks around reductions over teams, so that their variables last to the end. */
static bool open_block(const IrBuilder *out, IrStmt *stmt, void *unused)
{
    (void)unused;
    bool opens = stmt->kind == IR_BLOCK && contains_construct(stmt->body, IR_REDUCE);
    if (opens)
        ir_emit_block(out, stmt->body);
    return opens;
}

static void expand_for_one_thread(Expansion *expansion)
{
    IrFunction *function = expansion->kernel->function;
    IrBlock reduces = {0};
    IrBuilder out = {expansion->kernel->unit, &function->body, function->at};
    resolve_block(expansion, &function->body, THREADS_ONE);
    ir_rewrite_block(out.unit, &function->body, open_block, NULL);
    ir_rewrite_block(out.unit, &function->body, take_reduce, &reduces);
    if (reduces.count)
        reduce_over_grid(expansion, &out, reduces);
    team_memory_place(expansion, true);
}

void expand_serial(Expansion *expansion)
{
    expansion->kernel->traits.form = OMPICC_FORM_SERIAL;
    expansion->kernel->facts |= OMPICC_FACT_ONE_THREAD;
    expand_for_one_thread(expansion);
}

/* Readies what the team shares from the start. Threads meet in `meeting` in functions that were not
 * inlined: see THREADS_UNKNOWN. */
static void prepare_team(Expansion *expansion)
{
    Kernel *kernel = expansion->kernel;
    IrBlock head = {0};
    IrBuilder out = {kernel->unit, &head, kernel->function->at};
    if (expansion->chunks_taken)
        QUOTE(&out, "if (ompicc_team_thread() == 0) $1 = 0; ompicc_team_barrier();",
              expansion->chunks_taken);
    if (kernel->target->is_native && sees_geometry(kernel))
        QUOTE(&out, "ompicc_threads_prepare($1);",
              team_variable(expansion, "meeting", ir_array_type(IR_WORD, 2)));
    ir_prepend(&kernel->function->body, head);
}

/* Several teams may share a group where the program cannot tell. */
static void offer_packing(Expansion *expansion)
{
    Kernel *kernel = expansion->kernel;
    if (!(kernel->traits.flags & OMPICC_HAS_TEAMS) || sees_geometry(kernel) ||
        kernel->target->is_cpu)
        return;
    kernel->traits.facts |= OMPICC_FACT_SUBGROUP_TEAMS | OMPICC_FACT_THREAD_TEAMS;
    const IrStmt *share = kernel_first_share(kernel);
    if (share && share->construct->level == IR_LEVEL_TEAMS && !share->target &&
        table_get(&expansion->regular_shares, share)) {
        expansion->one_pass = share;
        kernel->traits.facts |= OMPICC_FACT_ONE_PASS;
    }
}

void expand_guarded(Expansion *expansion)
{
    Kernel *kernel = expansion->kernel;
    kernel->traits.form = OMPICC_FORM_TEAM;
    kernel->traits.facts |=
        OMPICC_FACT_ONE_THREAD | OMPICC_FACT_WHOLE_SUBGROUPS | OMPICC_FACT_FULL_GROUP;
    kernel->communicates = true;
    if (kernel->target->is_native && has_fact(expansion, OMPICC_FACT_ONE_THREAD)) {
        expand_for_one_thread(expansion);
        return;
    }
    offer_packing(expansion);
    resolve_block(expansion, &kernel->function->body, THREADS_INITIAL);
    team_expand(expansion);
    prepare_team(expansion);
    team_memory_place(expansion, false);
}

void expand_callees(Expansion *expansion)
{
    Kernel *kernel = expansion->kernel;
    kernel->traits.team_bytes = expansion->scratch_bytes;
    for (size_t i = 0; i < kernel->unit->functions.count; i++)
        if (!kernel->unit->functions.items[i]->is_kernel)
            resolve_block(expansion, &kernel->unit->functions.items[i]->body,
                          kernel->is_open ? THREADS_UNKNOWN : THREADS_ONE);
}
