/* Chooses a kernel's form, and leads it through the steps of that form. */
#include "kernel/expansion.h"

#include "base/arena.h"

typedef struct {
    Table results, others;
} Mentions;

static void note_other(IrExpr **slot, void *context)
{
    if ((*slot)->kind == IR_VARIABLE)
        table_put(&((Mentions *)context)->others, (*slot)->variable, *slot);
}

static bool note_mentions(IrStmt *stmt, void *context)
{
    Mentions *mentions = context;
    const IrExpr *target = stmt->target;
    if (is_construct(stmt, IR_REDUCE) && stmt->construct->is_builtin && target &&
        !stmt->arguments.count && target->kind == IR_DEREFERENCE &&
        target->operands.items[0]->kind == IR_VARIABLE)
        table_put(&mentions->results, target->operands.items[0]->variable, stmt);
    else
        ir_walk_own_exprs(stmt, note_other, mentions);
    return true;
}

/* The captures that one thread touches once, to combine a reduction into. */
static unsigned long find_results(const IrFunction *kernel)
{
    Mentions mentions = {0};
    ir_walk_block(kernel->body, note_mentions, &mentions);
    unsigned long mask = 0;
    for (size_t i = 0; i < kernel->parameters.count && i < 64; i++) {
        const IrVariable *capture = kernel->parameters.items[i];
        if (table_get(&mentions.results, capture) && !table_get(&mentions.others, capture))
            mask |= 1UL << i;
    }
    return mask;
}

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

/* Each team is one thread. */
static void serial_expand(Expansion *expansion, IrFunction *function)
{
    IrBlock reduces = {0};
    IrBuilder out = {expansion->unit, &function->body, function->at};
    resolve_block(expansion, &function->body, CREW_ALONE);
    ir_rewrite_block(expansion->unit, &function->body, open_block, NULL);
    ir_rewrite_block(expansion->unit, &function->body, take_reduce, &reduces);
    if (reduces.count)
        reduce_over_grid(expansion, &out, reduces);
    team_memory_place(expansion, function, true);
}

/* Readies the place where threads meet in functions that were not inlined: see CREW_UNKNOWN. */
static void prepare_meetings(Expansion *expansion)
{
    IrFunction *function = expansion->kernel->function;
    IrBlock head = {0};
    IrBuilder out = {expansion->unit, &head, function->at};
    QUOTE(&out, "ompicc_threads_prepare($1);",
          team_variable(expansion, "meeting", ir_array_type(IR_WORD, 2)));
    ir_emit_block(&out, function->body);
    function->body = head;
}

static bool note_first_share(IrStmt *stmt, void *first)
{
    if (is_construct(stmt, IR_SHARE) && !*(IrStmt **)first)
        *(IrStmt **)first = stmt;
    return true;
}

/* The loop nest that the shape function describes, or NULL. */
static IrStmt *first_share(const IrFunction *kernel)
{
    IrStmt *first = NULL;
    ir_walk_block(kernel->body, note_first_share, (void *)&first);
    return first;
}

static bool note_regular_share(IrStmt *stmt, void *context)
{
    Expansion *expansion = context;
    if (is_construct(stmt, IR_SHARE) && shape_knows_counts(expansion->kernel->function, stmt))
        table_put(&expansion->regular_shares, stmt, stmt);
    return true;
}

static void guarded_expand(Expansion *expansion)
{
    Kernel *kernel = expansion->kernel;
    kernel->traits.form = OMPICC_FORM_TEAM;
    kernel->traits.variants |= OMPICC_VARIANT_SHUFFLES | OMPICC_VARIANT_FULL_GROUP;
    kernel->communicates = true;
    if ((kernel->traits.flags & OMPICC_HAS_TEAMS) && !expansion->sees_geometry &&
        kernel->dialect != OMPICC_CPU)
        kernel->traits.variants |= OMPICC_VARIANT_WARP_TEAMS;
    if (kernel->dialect == OMPICC_CPU) {
        kernel->solo = ir_copy_function(kernel->function);
        kernel->solo->name = intern(arena_format("%s_solo", kernel->function->name));
        LIST_PUSH(expansion->unit->functions, kernel->solo);
        serial_expand(expansion, kernel->solo);
    }
    ir_walk_block(kernel->function->body, note_regular_share, expansion);
    const IrStmt *share = first_share(kernel->function);
    if ((kernel->traits.variants & OMPICC_VARIANT_WARP_TEAMS) && share &&
        share->construct->level == IR_LEVEL_TEAMS && table_get(&expansion->regular_shares, share)) {
        expansion->one_pass = share;
        kernel->traits.variants |= OMPICC_VARIANT_ONE_PASS;
    }
    resolve_block(expansion, &kernel->function->body, CREW_LEADER);
    team_expand(expansion);
    if (kernel->dialect == OMPICC_CPU && expansion->sees_geometry)
        prepare_meetings(expansion);
    team_memory_place(expansion, kernel->function, false);
}

static void resolve_functions(Expansion *expansion, CrewKind crew)
{
    IrUnit *unit = expansion->unit;
    for (size_t i = 0; i < unit->functions.count; i++)
        if (!unit->functions.items[i]->is_kernel)
            resolve_block(expansion, &unit->functions.items[i]->body, crew);
}

/* Code that this unit cannot see may use these, and a launch must start them afresh. */
static void keep_thread_globals(IrUnit *unit)
{
    ir_thread_global(unit, LEVEL_GLOBAL, IR_INT);
    ir_thread_global(unit, THREAD_GLOBAL, IR_UINT);
    ir_thread_global(unit, SIZE_GLOBAL, IR_UINT);
    ir_thread_global(unit, WANTED_GLOBAL, IR_INT);
    ir_thread_global(unit, "ompicc_task", IR_INT);
    ir_thread_global(unit, "ompicc_schedule", IR_INT);
    ir_thread_global(unit, "ompicc_schedule_chunk", IR_INT);
    ir_thread_global(unit, "ompicc_default_allocator", IR_WORD);
}

static bool calls_unseen(const IrStmt *stmt, const void *unused)
{
    (void)unused;
    return stmt->kind == IR_CALL && (!stmt->call.function || !stmt->call.function->is_defined);
}

bool kernel_calls_unseen_code(const IrUnit *unit)
{
    FOR_EACH (function, unit->functions)
        if (ir_any_stmt((*function)->body, calls_unseen, NULL))
            return true;
    return false;
}

static unsigned find_flags(const IrFunction *kernel, unsigned reach)
{
    const IrStmt *share = first_share(kernel);
    unsigned level = share ? share->construct->level : 0;
    return (contains_construct(kernel->body, IR_TEAMS) ? OMPICC_HAS_TEAMS : 0) |
           (reach & REACH_PARALLEL ? OMPICC_HAS_PARALLEL : 0) |
           (reach & REACH_GEOMETRY ? OMPICC_SEES_GEOMETRY : 0) |
           (level & IR_LEVEL_TEAMS ? OMPICC_DISTRIBUTES : 0) |
           (level == IR_LEVEL_BOTH ? OMPICC_DISTRIBUTES_THREADS : 0);
}

void kernel_expand(Kernel *kernel)
{
    Expansion expansion = {.kernel = kernel, .unit = kernel->unit};
    IrFunction *function = kernel->function;
    bool is_open = kernel->dialect == OMPICC_CPU && kernel_calls_unseen_code(kernel->unit);
    if (is_open)
        keep_thread_globals(kernel->unit);
    unsigned reach = reach_of_block(&expansion.reach, function->body);
    expansion.sees_geometry = reach & REACH_GEOMETRY;
    expansion.knows_lengths = shape_knows_lengths(function);
    kernel->communicates = reach & REACH_FENCE;
    kernel->traits.results = find_results(function);
    kernel->traits.dimensions = 1;
    kernel->traits.variants |= OMPICC_VARIANT_CONTIGUOUS | OMPICC_VARIANT_SOLO;
    kernel->traits.flags |= find_flags(function, reach);

    const char *obstacle = flat_expand(&expansion);
    if (!obstacle) {
        team_memory_place(&expansion, function, kernel->dialect == OMPICC_CPU);
        bool absorbs = kernel->traits.flags & (OMPICC_ABSORBS_LOOP | OMPICC_ABSORBS_TWO_LOOPS);
        kernel->remark = arena_format("a flat loop%s over the whole device%s",
                                      absorbs ? ", collapsed with the loops inside it," : "",
                                      kernel->remark ? kernel->remark : "");
    } else if (reach & REACH_PARALLEL) {
        guarded_expand(&expansion);
        kernel->remark = arena_format("teams of threads, not a flat loop, because %s", obstacle);
    } else {
        kernel->traits.form = OMPICC_FORM_SERIAL;
        serial_expand(&expansion, function);
        kernel->remark =
            arena_format("one thread%s, because %s",
                         kernel->traits.flags & OMPICC_HAS_TEAMS ? " a team" : "", obstacle);
    }
    kernel->traits.team_bytes = expansion.scratch_bytes;
    resolve_functions(&expansion, is_open ? CREW_UNKNOWN : CREW_ALONE);
}

void kernel_expand_exported(IrUnit *unit)
{
    Expansion expansion = {.unit = unit, .sees_geometry = true};
    keep_thread_globals(unit);
    resolve_functions(&expansion, CREW_UNKNOWN);
}
