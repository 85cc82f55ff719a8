#include "nest/schedule/shape.h"

#include "ir/library.h"
#include "nest/schedule/reuse.h"

static void raise_to(Shape *shape, enum ompicc_result result, IrExpr *value)
{
    if (value)
        shape->results[result] =
            shape->results[result] ? number_max(shape->results[result], value) : value;
}

static IrExpr *launch_number(const Shape *shape, const IrExpr *expr)
{
    const Value *value = description_value(shape->description, expr);
    if (!value || !condition_holds(value->assumes))
        return NULL;
    IrExpr *number = ir_cast(IR_LONG, value_expr(*value, expr->type));
    return is_known_at_launch(shape->description, number) ? number : NULL;
}

/* Of the loops from `first` up to `end`. */
static IrExpr *iterations_of(const Shape *shape, const IrStmt *share, size_t first, size_t end)
{
    IrExpr *product = ir_integer(IR_LONG, 1);
    for (size_t i = first; product && i < end; i++) {
        const Loop *loop =
            description_loop(shape->description, share->construct->variables.items[i]);
        IrExpr *count = loop ? launch_value(shape->description, &loop->count) : NULL;
        product = count ? ir_binary(IR_MULTIPLY, product, count) : NULL;
    }
    return product;
}

/* Subscripts ----------------------------------------------------------------------------------- */

static bool is_wide_sum(const IrExpr *expr)
{
    return expr->kind == IR_BINARY && expr->type->size == 8 &&
           ir_is_integer(expr->operands.items[0]->type) &&
           (expr->op == IR_ADD || expr->op == IR_SUBTRACT || expr->op == IR_MULTIPLY);
}

/* A bound on all that is computed on the way to the subscript, or NULL. */
static IrExpr *subscript_magnitude(const Description *description, const IrExpr *expr)
{
    const Value *value = description_value(description, expr);
    if (!value || value->may_wrap || !condition_holds(value->assumes))
        return NULL;
    IrExpr *most = range_magnitude(description, value->sum);
    for (size_t i = 0; most && is_wide_sum(expr) && i < expr->operands.count; i++) {
        IrExpr *part = subscript_magnitude(description, expr->operands.items[i]);
        most = part ? number_max(most, part) : NULL;
    }
    return most && !has_load(most) ? most : NULL;
}

static bool has_wide_product(const IrExpr *expr)
{
    return is_wide_sum(expr) &&
           (expr->op == IR_MULTIPLY || has_wide_product(expr->operands.items[0]) ||
            has_wide_product(expr->operands.items[1]));
}

bool shape_narrows(const Description *description, const IrExpr *subscript)
{
    return has_wide_product(subscript) && subscript_magnitude(description, subscript);
}

static void bound_subscript(IrExpr **slot, void *context)
{
    Shape *shape = context;
    if ((*slot)->kind == IR_ELEMENT &&
        shape_narrows(shape->description, (*slot)->operands.items[1]))
        raise_to(shape, OMPICC_RESULT_LARGEST,
                 subscript_magnitude(shape->description, (*slot)->operands.items[1]));
}

/* Grids ---------------------------------------------------------------------------------------- */

/* The counts go into OMPICC_RESULT_LARGEST only if the kernel is sure to find the same. */
static void count_axes(Shape *shape, const IrStmt *share, bool loads_are_checked)
{
    size_t end = share->construct->variables.count;
    bool is_exact = true;
    for (int axis = 0; axis < 3; axis++) {
        size_t first = axis == 2 || !end ? 0 : end - 1;
        IrExpr *count = shape->results[OMPICC_RESULT_COUNT_X + axis] =
            iterations_of(shape, share, first, end);
        is_exact = is_exact && count && (loads_are_checked || !has_load(count));
        end = first;
    }
    for (int axis = 0; is_exact && axis < 3; axis++)
        raise_to(shape, OMPICC_RESULT_LARGEST, shape->results[OMPICC_RESULT_COUNT_X + axis]);
    FOR_EACH (variable, share->construct->variables)
        if (is_exact)
            raise_to(shape, OMPICC_RESULT_LARGEST,
                     range_magnitude(shape->description, loop_unclamped_count(description_loop(
                                                             shape->description, *variable))));
}

static void shape_groups(Shape *shape, const Schedule *schedule)
{
    IrExpr *groups = schedule->groups;
    shape->results[OMPICC_RESULT_COUNT_X] = groups;
    /* A group takes its part and no more, so a guess from the host's copy of a bound will not do.
     */
    if (has_load(groups))
        shape->results[OMPICC_RESULT_APPLIES] =
            condition_both(schedule->condition, QUOTE_EXPR("$1 >= 0", groups));
    shape->results[OMPICC_RESULT_COUNT_Y] = shape->results[OMPICC_RESULT_COUNT_Z] = NULL;
}

static void shape_tiles(Shape *shape, const Tiling *tiling)
{
    for (const Loop *loop = tiling->staged_loop; loop; loop = loop->outer)
        raise_to(shape, OMPICC_RESULT_LARGEST, loop->most);
    FOR_EACH (stage, tiling->stages) {
        const Access *load = stage->loads.items[0];
        Polynomial index;
        if (!polynomial_divide(load->address.sum, polynomial_constant((int64_t)load->size), &index))
            index = load->address.sum;
        raise_to(shape, OMPICC_RESULT_LARGEST, range_magnitude(shape->description, index));
    }
}

static void shape_flat(Shape *shape, const Schedule *schedule)
{
    const Nest *nest = schedule->nest;
    if (schedule->chunk) {
        IrExpr *total = iterations_of(shape, nest->share, 0, nest_depth(nest));
        IrExpr *chunk = launch_number(shape, schedule->chunk);
        shape->results[OMPICC_RESULT_COUNT_X] =
            total && chunk ? QUOTE_EXPR("($1 + $2 - 1) / $2", total, chunk) : total;
        shape->results[OMPICC_RESULT_COUNT_Y] = shape->results[OMPICC_RESULT_COUNT_Z] =
            ir_integer(IR_LONG, 1);
        return;
    }
    count_axes(shape, nest->share, schedule->is_normal);
    if (nest->kernel->target->is_cpu)
        shape->results[OMPICC_RESULT_LARGEST] = NULL;
    if (shape->results[OMPICC_RESULT_LARGEST])
        ir_walk_exprs(nest->share->body, bound_subscript, shape);
    if (schedule->spreading && shape->results[OMPICC_RESULT_LARGEST])
        raise_to(shape, OMPICC_RESULT_LARGEST, schedule->spreading->longest);
    if (schedule->groups)
        shape_groups(shape, schedule);
    if (schedule->tiling)
        shape_tiles(shape, schedule->tiling);
}

static void shape_spread_teams(Shape *shape, const Schedule *schedule)
{
    count_axes(shape, schedule->nest->share, true);
    shape->results[OMPICC_RESULT_INNER_COUNT] = schedule->spreading->longest;
    shape->results[OMPICC_RESULT_WANTS_MORE] = ir_int(1);
    table_put(&shape->regular_shares, schedule->nest->share, schedule->nest->share);
}

/* Teams ---------------------------------------------------------------------------------------- */

typedef struct {
    Shape *shape;
    Table callees;
    const IrStmt *first_share;
    bool in_parallel;
} Survey;

static void note_threads(Shape *shape, IrExpr *request)
{
    IrExpr **wants_more = &shape->results[OMPICC_RESULT_WANTS_MORE];
    raise_to(shape, OMPICC_RESULT_THREADS, request);
    *wants_more = condition_either(*wants_more ? *wants_more : ir_int(0),
                                   request ? QUOTE_EXPR("$1 <= 0", request) : ir_int(1));
}

/* Of a function that sequential code calls, only the sizes of its teams of threads count. */
static bool survey_callee(IrStmt *stmt, void *context)
{
    Survey *survey = context;
    IrFunction *callee = stmt->kind == IR_CALL ? stmt->call.function : NULL;
    if (callee && !table_get(&survey->callees, callee)) {
        table_put(&survey->callees, callee, callee);
        ir_walk_block(callee->body, survey_callee, survey);
    }
    if (is_construct(stmt, IR_PARALLEL))
        note_threads(survey->shape,
                     stmt->value && stmt->value->kind == IR_INTEGER_CONSTANT ? stmt->value : NULL);
    return !is_construct(stmt, IR_PARALLEL);
}

/* Returns whether the launch knows the count. */
static bool add_bytes(Shape *shape, enum ompicc_result result, const IrExpr *count, uint64_t size)
{
    enum { PADDING = 16 };
    IrExpr *known = launch_number(shape, count), *sum = shape->results[result];
    if (known)
        shape->results[result] = QUOTE_EXPR("$1 + $2 * $3 + $4", sum ? sum : ir_int(0), known,
                                            (int64_t)size, (int)PADDING);
    return known;
}

static void note_share(Survey *survey, const IrStmt *share)
{
    Shape *shape = survey->shape;
    IrExpr *count = iterations_of(shape, share, 0, share->construct->variables.count);
    if (count && !has_load(count))
        table_put(&shape->regular_shares, share, share);
    if (share != survey->first_share)
        raise_to(shape, OMPICC_RESULT_INNER_COUNT, count);
}

static bool survey_stmt(IrStmt *stmt, void *context)
{
    Survey *survey = context;
    Shape *shape = survey->shape;
    if (is_construct(stmt, IR_SHARE) && stmt->construct->level)
        note_share(survey, stmt);
    else if (is_construct(stmt, IR_REDUCE) && stmt->arguments.count &&
             stmt->arguments.items[0]->kind != IR_INTEGER_CONSTANT)
        shape->knows_lengths &= add_bytes(shape, OMPICC_RESULT_TEAM_BYTES, stmt->arguments.items[0],
                                          ir_align_up(stmt->value->type->size, 4));
    else if (library_is_called(stmt, LIBRARY_ALLOCATES_STACK))
        add_bytes(shape, OMPICC_RESULT_STACK_BYTES, stmt->arguments.items[0], 1);
    else if (stmt->kind == IR_CALL && !survey->in_parallel)
        survey_callee(stmt, survey);
    if (!is_construct(stmt, IR_PARALLEL) || survey->in_parallel)
        return true;
    note_threads(shape, stmt->value ? launch_number(shape, stmt->value) : NULL);
    survey->in_parallel = true;
    ir_walk_block(stmt->body, survey_stmt, survey);
    survey->in_parallel = false;
    return false;
}

Shape shape_of(const Scheduling *scheduling, const Schedule *schedule)
{
    const Kernel *kernel = scheduling->kernel;
    const Nest *nest = schedule->nest;
    IrBlock code = nest ? nest_code(nest) : kernel->function->body;
    Shape shape = {.description =
                       schedule->description ? schedule->description : describe(kernel, code),
                   .knows_lengths = true};
    shape.results[OMPICC_RESULT_APPLIES] = schedule->condition;
    shape.results[OMPICC_RESULT_PAYS] = schedule->benefit;
    Survey survey = {&shape, .first_share = nest ? nest->share : kernel_first_share(kernel),
                     .in_parallel = nest};
    ir_walk_block(code, survey_stmt, &survey);
    if (nest && schedule->form == OMPICC_FORM_TEAM) {
        shape_spread_teams(&shape, schedule);
    } else if (nest) {
        note_threads(&shape, nest->thread_request);
        shape_flat(&shape, schedule);
    } else if (survey.first_share) {
        count_axes(&shape, survey.first_share, false);
    }
    return shape;
}
