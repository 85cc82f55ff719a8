/* The frame of a kernel in the flat form: the code before the nest, its loops, its reductions. */
#include "nest/generate/generate.h"

Generation generate_begin(Kernel *kernel, const Schedule *schedule, const Shape *shape)
{
    return (Generation){{kernel, shape->knows_lengths, .regular_shares = shape->regular_shares},
                        schedule,
                        shape,
                        schedule->nest,
                        .counter = kernel->facts & OMPICC_FACT_NARROW ? IR_INT : IR_LONG};
}

static IrExpr *narrowed(IrExpr *expr)
{
    IrExpr *const *operands = expr->operands.items;
    bool is_sum = expr->kind == IR_BINARY && expr->type->size == 8 &&
                  ir_is_integer(operands[0]->type) &&
                  (expr->op == IR_ADD || expr->op == IR_SUBTRACT || expr->op == IR_MULTIPLY);
    return is_sum ? ir_binary(expr->op, narrowed(operands[0]), narrowed(operands[1]))
                  : ir_cast(IR_INT, expr);
}

static void narrow_subscript(IrExpr **slot, void *description)
{
    IrExpr **subscript = (*slot)->kind == IR_ELEMENT ? &(*slot)->operands.items[1] : NULL;
    if (subscript && shape_narrows(description, *subscript))
        *subscript = narrowed(*subscript);
}

/* A 64-bit product costs a GPU several instructions, and the subscripts of variable-length arrays
 * are full of them. */
void generate_narrow_subscripts(Generation *generation)
{
    if (generation->counter == IR_INT)
        ir_walk_exprs(generation->nest->share->body, narrow_subscript,
                      (void *)generation->shape->description);
}

static bool skip_to_label(const IrBuilder *out, IrStmt *stmt, void *context)
{
    IrLabel **label = context;
    if (stmt->kind != IR_RETURN)
        return false;
    *label = *label ? *label : ir_new_label("stopped");
    ir_emit(out, IR_GOTO)->label = *label;
    return true;
}

/* A thread that stops must still meet the others. */
static void collect_stopped_threads(const IrBuilder *out)
{
    IrLabel *stopped = NULL;
    ir_rewrite_block(out->unit, out->block, skip_to_label, (void *)&stopped);
    if (stopped)
        ir_emit(out, IR_LABEL)->label = stopped;
}

static bool is_over_grid(const IrStmt *stmt)
{
    return is_construct(stmt, IR_REDUCE) && !ir_root_variable(stmt->target);
}

static void emit_reductions(Expansion *expansion, const IrBuilder *out, IrBlock after)
{
    IrBlock over_grid = {0};
    FOR_EACH (next, after) {
        IrStmt *reduce = *next;
        /* Each thread stands for a team, and has its own copy of the team's variables. */
        if (is_over_grid(reduce))
            LIST_PUSH(over_grid, reduce);
        else if (reduce->kind == IR_CONSTRUCT)
            reduce_alone(out, reduce, reduce->target, reduce->value);
    }
    FOR_EACH (reduce, over_grid)
        reduce_over_team(expansion, out, *reduce, QUOTE_EXPR("ompicc_team_size()"), ir_int(1));
    if (over_grid.count)
        reduce_over_grid(expansion, out, over_grid);
}

static void set_traits(Generation *generation, bool meets_at_end)
{
    const Schedule *schedule = generation->schedule;
    Kernel *kernel = generation->expansion.kernel;
    struct ompicc_traits *traits = &kernel->traits;
    size_t depth = schedule->group_size || schedule->chunk ? 1 : nest_depth(generation->nest);
    traits->form = OMPICC_FORM_FLAT;
    traits->dimensions = depth < 3 ? (unsigned)depth : 3;
    traits->repeats = schedule->repeats;
    traits->group_size = schedule->group_size;
    if (schedule->chunk ||
        (reach_of_block(&kernel->reach, generation->nest->share->body) & REACH_LOOP))
        traits->flags |= OMPICC_HAS_INNER_LOOP;
    if (kernel->target->is_cpu) {
        kernel->facts |= OMPICC_FACT_ONE_THREAD;
        return;
    }
    if (!schedule->chunk && !kernel->communicates)
        traits->flags |= OMPICC_ANY_GRID;
    if (generation->shape->results[OMPICC_RESULT_LARGEST])
        traits->facts |=
            OMPICC_FACT_NARROW | (meets_at_end || schedule->group_size ? 0 : OMPICC_FACT_ONE_PASS);
    if (!(traits->flags & OMPICC_HAS_INNER_LOOP))
        traits->facts |= OMPICC_FACT_FULL_GROUP;
}

static void generate_flat(Generation *generation)
{
    Expansion *expansion = &generation->expansion;
    Kernel *kernel = expansion->kernel;
    Nest *nest = generation->nest;
    static void (*const emitters[])(Generation *, const IrBuilder *) = {
        [OMPICC_SCHEDULE_PLAIN] = loops_emit,          [OMPICC_SCHEDULE_TILED] = tiles_emit,
        [OMPICC_SCHEDULE_SPREAD] = lanes_emit,         [OMPICC_SCHEDULE_SCAN] = scan_emit,
        [OMPICC_SCHEDULE_RESERVING] = atomics_reserve, [OMPICC_SCHEDULE_PRIVATISED] = loops_emit,
        [OMPICC_SCHEDULE_BLOCKED] = tiles_emit};
    if (generation->schedule->privatisation)
        atomics_privatise(generation);
    bool meets_at_end = generation->last.count || contains_construct(nest->after, IR_REDUCE);
    set_traits(generation, meets_at_end);

    kernel->function->body = (IrBlock){0};
    IrBuilder out = {kernel->unit, &kernel->function->body, nest->share->at};
    ir_emit_block(&out, nest->before);
    FOR_EACH (reduce, nest->after)
        if (is_over_grid(*reduce))
            reduce_read_original(expansion, &out, *reduce);
    emitters[generation->schedule->kind](generation, &out);
    if (meets_at_end)
        collect_stopped_threads(&out);
    ir_emit_block(&out, generation->last);
    emit_reductions(expansion, &out, nest->after);
    team_memory_place(expansion, kernel->target->is_native);
}

void generate_kernel(Generation *generation)
{
    generation->expansion.kernel->traits.schedule = generation->schedule->kind;
    switch (generation->schedule->form) {
    case OMPICC_FORM_SERIAL:
        expand_serial(&generation->expansion);
        break;
    case OMPICC_FORM_FLAT:
        generate_flat(generation);
        break;
    case OMPICC_FORM_TEAM:
        if (generation->schedule->spreading)
            teams_rewrite(generation);
        expand_guarded(&generation->expansion);
        break;
    }
    expand_callees(&generation->expansion);
}
