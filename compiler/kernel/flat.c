/* The flat form: a region that is one shared loop nest, and cannot tell who runs an iteration,
 * becomes that nest over a grid of any shape. The grid's first dimension is the innermost loop. */
#include "kernel/flat.h"

#include "base/arena.h"

#include <string.h>

/* Recognising ---------------------------------------------------------------------------------- */

/* Lays the nest out as one list, from the outside in. Returns what is in the way, or NULL. */
static const char *unwrap(Flat *flat, IrBlock block)
{
    FOR_EACH (next, block) {
        IrStmt *stmt = *next;
        bool is_teams = is_construct(stmt, IR_TEAMS), is_parallel = is_construct(stmt, IR_PARALLEL);
        if (!holds_construct(stmt) || (flat->share && is_construct(stmt, IR_REDUCE))) {
            LIST_PUSH(*(flat->share ? &flat->after : &flat->before), stmt);
        } else if (flat->share && is_construct(stmt, IR_BARRIER)) {
            continue;
        } else if (!flat->share && is_construct(stmt, IR_SHARE)) {
            flat->share = stmt;
        } else if (!flat->share && !flat->parallel &&
                   (is_teams || is_parallel || stmt->kind == IR_BLOCK)) {
            flat->has_teams |= is_teams;
            flat->parallel = is_parallel ? stmt : NULL;
            if (stmt->kind != IR_BLOCK)
                flat->shared_count = flat->before.count;
            const char *obstacle = unwrap(flat, stmt->body);
            if (obstacle || !flat->share)
                return obstacle ? obstacle : "it shares no loop";
        } else if (stmt->kind == IR_BLOCK) {
            const char *obstacle = unwrap(flat, stmt->body);
            if (obstacle)
                return obstacle;
        } else {
            return "it is more than one shared loop";
        }
    }
    return NULL;
}

typedef struct {
    Expansion *expansion;
    bool is_per_thread; /* Every thread would run it anyway. */
} Repetition;

static bool is_unrepeatable(const IrStmt *stmt, const void *context)
{
    const Repetition *repetition = context;
    if (stmt->kind == IR_CALL) {
        IrFunction *callee = stmt->call.function;
        bool is_stack =
            callee && strncmp(callee->name, "ompicc_stack_", strlen("ompicc_stack_")) == 0;
        return !repetition->is_per_thread || !callee || !callee->is_library ||
               (!is_stack &&
                (reach_of_function(&repetition->expansion->reach, callee) & REACH_STATE));
    }
    if (stmt->kind == IR_ASSIGN || stmt->kind == IR_ZERO)
        return !repetition->is_per_thread && !ir_root_variable(stmt->target);
    if (stmt->kind == IR_EFFECT)
        return !repetition->is_per_thread || stmt->builtin != IR_BUILTIN_ompicc_atomic_load32;
    return stmt->kind == IR_LABEL;
}

/* Whether it reads memory that the loop, which other threads may be in already, can change. */
static bool reads_changing_memory(const IrExpr *expr, const void *context)
{
    const Kernel *kernel = context;
    if (expr->kind == IR_GLOBAL)
        return !expr->global->is_constant;
    if (!ir_is_place(expr) || !expr->operands.count ||
        expr->operands.items[0]->type->kind != IR_POINTER)
        return false;
    IrVariableList captures = kernel->function->parameters;
    for (size_t i = 0; i < captures.count && i < 64; i++)
        if (captures.items[i] == place_base(expr))
            return !captures.items[i]->points_at_variable || expr->type->kind == IR_ARRAY ||
                   (kernel->traits.written >> i & 1);
    return true;
}

static bool reads_early(const IrStmt *stmt, const void *kernel)
{
    return ir_any_expr(stmt->value, reads_changing_memory, kernel);
}

/* Every thread of the grid will run the code before the loop, on copies of its variables. */
static const char *check_before(Expansion *expansion, const Flat *flat)
{
    IrBlock shared = {flat->before.items, flat->shared_count, 0};
    IrBlock own = {flat->before.items + shared.count, flat->before.count - shared.count, 0};
    if (ir_any_stmt(shared, is_unrepeatable, &(Repetition){expansion, false}) ||
        ir_any_stmt(own, is_unrepeatable, &(Repetition){expansion, true}) ||
        (!flat->has_teams && ir_any_stmt(shared, reads_early, expansion->kernel)))
        return "sequential code must run before its loop";

    Table declared = declared_variables(shared);
    Usage in_loop = usage_of_stmt(flat->share), before = usage_of_block(flat->before);
    FOR_EACH (variable, in_loop.writes)
        if (table_get(&declared, *variable) && table_get(&in_loop.read, *variable) &&
            flat->parallel)
            return arena_format("the threads share '%s'", (*variable)->name);
    FOR_EACH (stmt, shared) {
        IrVariable *variable = (*stmt)->kind == IR_DECLARE ? (*stmt)->variable : NULL;
        if (variable &&
            (table_get(&in_loop.addressed, variable) || table_get(&before.addressed, variable)))
            return arena_format("the threads share '%s'", variable->name);
    }
    return NULL;
}

/* Whether code before the loop adds to a reduction, after the copy was set up. */
static bool contributes_before(const Flat *flat, const IrStmt *reduce)
{
    size_t writes = 0;
    FOR_EACH (stmt, flat->before) {
        Usage usage = usage_of_stmt(*stmt);
        writes += usage_mentions(&usage, ir_root_variable(reduce->value));
    }
    return writes > (reduce->construct->is_builtin && !reduce->arguments.count ? 1 : SIZE_MAX);
}

static const char *check_after(const Flat *flat)
{
    FOR_EACH (next, flat->after) {
        const IrStmt *stmt = *next;
        bool releases = stmt->kind == IR_CALL && stmt->call.function &&
                        strcmp(stmt->call.function->name, "ompicc_stack_release") == 0;
        if (!releases && (stmt->kind != IR_CONSTRUCT || !stmt->target))
            return "sequential code follows the loop";
        if (!releases && contributes_before(flat, stmt))
            return "each team or thread adds to a reduction outside the loop";
    }
    return NULL;
}

static const char *find_obstacle(Expansion *expansion, Flat *flat)
{
    IrFunction *kernel = expansion->kernel->function;
    const char *obstacle = unwrap(flat, kernel->body);
    if (obstacle || !flat->share)
        return obstacle ? obstacle : "it shares no loop";
    const IrConstruct *share = flat->share->construct;
    if (share->level !=
        ((flat->has_teams ? IR_LEVEL_TEAMS : 0) | (flat->parallel ? IR_LEVEL_THREADS : 0)))
        return "its loop is not shared by all of its threads";
    if (!flat->parallel && (reach_of_block(&expansion->reach, flat->share->body) & REACH_PARALLEL))
        return "each team runs parallel regions";
    if (share->is_sequential)
        return "its iterations are ordered";
    if (expansion->sees_geometry)
        return "it asks for team or thread numbers";
    if (flat->parallel && flat->parallel->value &&
        !shape_knows_exactly(kernel, flat->parallel->value))
        return "only the device knows its number of threads";
    obstacle = check_before(expansion, flat);
    return obstacle ? obstacle : check_after(flat);
}

/* Expanding ------------------------------------------------------------------------------------ */

static IrExpr *define_count(const IrBuilder *out, IrExpr *count)
{
    return ir_variable(ir_define(out, "count", ir_cast(ir_counter_type(), count)));
}

/* The loops beyond the second are folded into the grid's third dimension. */
static void open_outer_loops(IrBuilder *out, const IrStmt *share, size_t depth)
{
    IrExpr *total = ir_integer(IR_WORD, 1);
    for (size_t i = 0; i < depth; i++)
        total = QUOTE_EXPR("$1 * $2", total, share_dimension(share, i).count);
    IrVariable *counter = ir_declare(out, "outer", ir_counter_type());
    QUOTE(out,
          "let end = ompicc_end(2, $2);"
          "for ($1 = ompicc_first(2, $2); $1 < end; $1 += ompicc_stride(2)) {}",
          counter, define_count(out, total));
    out->block = &LIST_LAST(*out->block)->body;
    share_locate(out, out, share, depth, counter);
}

IrStmt *flat_open_loop(IrBuilder *out, Dimension dimension, int axis)
{
    IrExpr *count = QUOTE_EXPR("($1)$2", ir_counter_type(), dimension.count);
    const char *name = dimension.variable->name;
    IrVariable *counter = ir_define(out, arena_format("%s_iteration", name),
                                    QUOTE_EXPR("ompicc_first($1, $2)", axis, count));
    IrVariable *end =
        ir_define(out, arena_format("%s_end", name), QUOTE_EXPR("ompicc_end($1, $2)", axis, count));
    IrStmt *loop = dimension_loop(out, dimension, counter, ir_variable(end),
                                  QUOTE_EXPR("ompicc_stride($1)", axis));
    out->block = &loop->body;
    return loop;
}

void flat_open_outer_loops(IrBuilder *out, const IrStmt *share, size_t kept)
{
    size_t depth = share->construct->variables.count, first = depth > 3 ? depth - 2 : 0;
    if (first)
        open_outer_loops(out, share, first);
    for (size_t i = first; i + kept < depth; i++)
        flat_open_loop(out, share_dimension(share, i), (int)(depth - 1 - i));
}

void flat_emit_nest(const IrBuilder *outer, const IrStmt *share)
{
    IrBuilder out = *outer;
    flat_open_outer_loops(&out, share, 1);
    IrStmt *loop =
        flat_open_loop(&out, share_dimension(share, share->construct->variables.count - 1), 0);
    loop->body = share->body;
    ir_prepend(&loop->other, share->other);
}

static bool is_grid_stride(const IrExpr *expr, const void *unused)
{
    (void)unused;
    return expr->kind == IR_PURE_CALL && expr->builtin == IR_BUILTIN_ompicc_stride;
}

/* Lets the vendor's compiler drop a loop over the grid where each thread has one round of it. */
static bool end_after_one_pass(IrStmt *stmt, void *unit)
{
    if (stmt->kind == IR_LOOP && stmt->other.count &&
        ir_any_expr(stmt->other.items[0]->value, is_grid_stride, NULL))
        QUOTE((&(IrBuilder){unit, &stmt->body, {0}}), "if (OMPICC_ONE_PASS) break;");
    return true;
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

static void emit_reductions(Expansion *expansion, const IrBuilder *out, const Flat *flat)
{
    IrBlock over_grid = {0};
    FOR_EACH (next, flat->after) {
        IrStmt *reduce = *next;
        if (reduce->kind != IR_CONSTRUCT)
            continue;
        /* Each thread stands for a team, and has its own copy of the team's variables. */
        if (ir_root_variable(reduce->target))
            reduce_alone(out, reduce, reduce->target, reduce->value);
        else
            LIST_PUSH(over_grid, reduce);
    }
    FOR_EACH (reduce, over_grid)
        reduce_over_team(expansion, out, *reduce, QUOTE_EXPR("ompicc_team_size()"), ir_int(1));
    if (over_grid.count)
        reduce_over_grid(expansion, out, over_grid);
}

/* Sets the traits that follow from the nest. Returns whether the host knows its counts. */
static bool describe_nest(Expansion *expansion, const IrStmt *share)
{
    Kernel *kernel = expansion->kernel;
    size_t depth = share->construct->variables.count;
    kernel->traits.form = OMPICC_FORM_FLAT;
    kernel->traits.dimensions = depth < 3 ? (unsigned)depth : 3;
    bool is_known = kernel->dialect != OMPICC_CPU && shape_knows_counts(kernel->function, share);
    kernel->traits.variants |= is_known ? OMPICC_VARIANT_NARROW : 0;
    if (reach_of_block(&expansion->reach, share->body) & REACH_LOOP)
        kernel->traits.flags |= OMPICC_HAS_INNER_LOOP;
    else
        kernel->traits.variants |= OMPICC_VARIANT_FULL_GROUP;
    return is_known;
}

static IrBlock tuned_nests(Expansion *expansion, const IrBuilder *outer, const Flat *flat)
{
    IrBlock both = {0}, plain = {0}, tiled = {0};
    IrBuilder out = ir_into(outer, &both);
    IrBuilder into_plain = ir_into(outer, &plain), into_tiled = ir_into(outer, &tiled);
    IrExpr *stays_plain = tile_emit_nest(expansion, &into_tiled, flat);
    flat_emit_nest(&into_plain, flat->share);
    QUOTE(&out, "if ($1) $2 else $3", stays_plain, &plain, &tiled);
    return both;
}

/* The grid is shaped for more loops than this share has, so its threads are simply counted off. */
static IrBlock nest_as_written(const Expansion *expansion, const IrBuilder *outer, IrStmt *share)
{
    IrBlock nest = {0};
    IrBuilder out = ir_into(outer, &nest);
    share->construct->level = IR_LEVEL_BOTH;
    share_expand(expansion, &out, share,
                 (Crew){CREW_PARALLEL, QUOTE_EXPR("ompicc_team_thread()"),
                        QUOTE_EXPR("ompicc_team_size()")});
    return nest;
}

const char *flat_expand(Expansion *expansion)
{
    Flat flat = {0};
    const char *obstacle = find_obstacle(expansion, &flat);
    if (obstacle)
        return obstacle;

    Kernel *kernel = expansion->kernel;
    IrStmt *written = flat.share = share_interchanged(flat.share);
    IrExpr *may_absorb = nest_absorb(expansion, &flat);
    bool is_known = describe_nest(expansion, flat.share);
    resolve_block(expansion, &flat.share->body, CREW_ALONE);
    histogram_privatise(expansion, &flat);
    if (is_known)
        index_narrow(kernel, flat.share);
    FOR_EACH (reduce, flat.after)
        if (is_construct(*reduce, IR_REDUCE) && !ir_root_variable((*reduce)->target))
            reduce_read_original(
                expansion, &(IrBuilder){expansion->unit, &flat.before, (*reduce)->at}, *reduce);

    kernel->function->body = (IrBlock){0};
    IrBuilder out = {expansion->unit, &kernel->function->body, flat.share->at};
    IrBlock nests = tuned_nests(expansion, &out, &flat);
    if (may_absorb) {
        resolve_block(expansion, &written->body, CREW_ALONE);
        IrBlock unabsorbed = nest_as_written(expansion, &out, written);
        QUOTE(&out, "$1 if ($2) $3 else $4", &flat.before, may_absorb, &nests, &unabsorbed);
    } else {
        QUOTE(&out, "$1 $2", &flat.before, &nests);
    }
    if (flat.last.count || contains_construct(flat.after, IR_REDUCE)) {
        collect_stopped_threads(&out);
    } else if (is_known) {
        kernel->traits.variants |= OMPICC_VARIANT_ONE_PASS;
        ir_walk_block(*out.block, end_after_one_pass, expansion->unit);
    }
    ir_emit_block(&out, flat.last);
    emit_reductions(expansion, &out, &flat);
    return NULL;
}
