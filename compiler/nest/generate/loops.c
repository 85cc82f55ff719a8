/* A nest over a grid of any shape: its innermost loop along the first axis, the next along the
 * second, and all others along the third. A GPU's threads interleave, and a CPU's take a run each.
 */
#include "nest/generate/generate.h"

#include "base/arena.h"
#include "ir/flow.h"

IrExpr *loops_count(const Generation *generation, size_t index)
{
    const Description *description = generation->shape->description;
    const Nest *nest = generation->nest;
    const Loop *loop = nest_loop(nest, description, index);
    /* No iteration is below a negative count either, so `i < n` will do. */
    if (generation->counter == IR_INT)
        return nest_number(nest, description, loop_unclamped_count(loop), IR_INT, NULL);
    return QUOTE_EXPR("($1)$2", generation->counter, share_dimension(nest->share, index).count);
}

IrExpr *loops_variable_at(const Generation *generation, Dimension dimension, IrExpr *iteration)
{
    const IrType *type = dimension.variable->type;
    /* Signed arithmetic tells the vendor's compiler that neighbouring subscripts do not wrap. */
    if (generation->counter == IR_INT && ir_is_integer(type) && ir_is_constant(dimension.step, 1))
        return QUOTE_EXPR("($1)($2 + $3)", dimension.variable->type, dimension.first, iteration);
    return dimension_value(dimension, iteration);
}

IrExpr *loops_open_unrolled(IrBuilder *out, const char *name, unsigned count)
{
    if (count == 1)
        return ir_int(0);
    IrVariable *index = ir_define(out, name, ir_int(0));
    QUOTE(out, "for (; $1 < $2; $1 += 1) {}", index, (int)count);
    LIST_LAST(*out->block)->loop.unroll = (int)count;
    out->block = &LIST_LAST(*out->block)->body;
    return ir_variable(index);
}

static IrExpr *position(const Generation *generation, int axis)
{
    return QUOTE_EXPR("($1)(ompicc_group_id($2) * ompicc_local_size($2) + ompicc_local_id($2))",
                      generation->counter, axis);
}

static IrExpr *extent(const Generation *generation, int axis)
{
    return QUOTE_EXPR("($1)(ompicc_group_count($2) * ompicc_local_size($2))", generation->counter,
                      axis);
}

static IrVariable *define_for(const IrBuilder *out, const char *name, const char *role,
                              IrExpr *value)
{
    return ir_define(out, arena_format("%s_%s", name, role), value);
}

/* The iterations of one thread along an axis. */
typedef struct {
    IrExpr *first, *end, *stride;
} Share;

static Share share_of_axis(const Generation *generation, const IrBuilder *out, const char *name,
                           IrExpr *count, int axis)
{
    if (!generation->nest->kernel->target->is_cpu)
        return (Share){position(generation, axis), count, extent(generation, axis)};
    IrVariable *each =
        define_for(out, name, "each", QUOTE_EXPR("$1 / $2", count, extent(generation, axis)));
    IrVariable *longer =
        define_for(out, name, "longer", QUOTE_EXPR("$1 % $2", count, extent(generation, axis)));
    IrVariable *run = define_for(out, name, "run", position(generation, axis));
    IrExpr *first = QUOTE_EXPR("$1 * $2 + ($2 < $3 ? $2 : $3)", each, run, longer);
    IrVariable *end =
        define_for(out, name, "end", QUOTE_EXPR("$1 + $2 + ($3 < $4)", first, each, run, longer));
    return (Share){first, ir_variable(end), ir_integer(generation->counter, 1)};
}

/* Emits `for (; counter < end; counter += stride)`, or an `if` where that would run once at most,
 * and moves `out` into it. */
static IrStmt *open_rounds(const Generation *generation, IrBuilder *out, IrVariable *counter,
                           Share share)
{
    QUOTE(out,
          has_fact(&generation->expansion, OMPICC_FACT_ONE_PASS) ? "if ($1 < $2) {}"
                                                                 : "for (; $1 < $2; $1 += $3) {}",
          counter, share.end, share.stride);
    IrStmt *rounds = LIST_LAST(*out->block);
    out->block = &rounds->body;
    return rounds;
}

static IrStmt *open_loop(const Generation *generation, IrBuilder *out, size_t index)
{
    const Nest *nest = generation->nest;
    Dimension dimension = share_dimension(nest->share, index);
    IrVariable *variable = dimension.variable;
    Share share = share_of_axis(generation, out, variable->name, loops_count(generation, index),
                                (int)(nest_depth(nest) - 1 - index));
    if (variable->type == generation->counter && ir_is_constant(dimension.first, 0) &&
        ir_is_constant(dimension.step, 1) && !nest_assigns_own_variable(nest)) {
        ir_emit(out, IR_DECLARE)->variable = variable;
        ir_assign(out, ir_variable(variable), share.first);
        return open_rounds(generation, out, variable, share);
    }
    IrVariable *counter = define_for(out, variable->name, "iteration", share.first);
    if (generation->counter == IR_LONG) {
        IrStmt *loop = dimension_loop(out, dimension, counter, share.end, share.stride);
        out->block = &loop->body;
        return loop;
    }
    IrStmt *rounds = open_rounds(generation, out, counter, share);
    ir_emit(out, IR_DECLARE)->variable = variable;
    ir_assign(out, ir_variable(variable),
              loops_variable_at(generation, dimension, ir_variable(counter)));
    return rounds;
}

/* All the loops of the nest but the innermost `kept`, which is 1 or 2. */
static void open_outer_loops(const Generation *generation, IrBuilder *out, size_t kept)
{
    const IrStmt *share = generation->nest->share;
    size_t depth = nest_depth(generation->nest), folded = depth > 3 ? depth - 2 : 0;
    if (folded) {
        IrExpr *total = ir_integer(IR_WORD, 1);
        for (size_t i = 0; i < folded; i++)
            total = QUOTE_EXPR("$1 * $2", total, share_dimension(share, i).count);
        IrVariable *count = define_for(out, "outer", "count", ir_cast(generation->counter, total));
        Share own = share_of_axis(generation, out, "outer", ir_variable(count), 2);
        IrVariable *counter = ir_define(out, "outer", own.first);
        open_rounds(generation, out, counter, own);
        share_locate(out, out, share, folded, counter);
    }
    for (size_t i = folded; i + kept < depth; i++)
        open_loop(generation, out, i);
}

static void emit_plain(const Generation *generation, IrBuilder out)
{
    const IrStmt *share = generation->nest->share;
    open_outer_loops(generation, &out, 1);
    IrStmt *rounds = open_loop(generation, &out, nest_depth(generation->nest) - 1);
    if (rounds->kind == IR_LOOP && !share->other.count) {
        ir_emit_block(&out, share->body);
        return;
    }
    flow_emit_iteration(&out, share->body);
    ir_emit_block(&out, share->other);
}

static IrBlock iteration_at(const Generation *generation, const IrBuilder *outer,
                            Dimension dimension, IrExpr *iteration)
{
    IrBlock block = {0};
    IrBuilder out = ir_into(outer, &block);
    Table renamed = {0};
    table_put(&renamed, dimension.variable,
              ir_define(&out, dimension.variable->name,
                        loops_variable_at(generation, dimension, iteration)));
    ir_emit_block(&out, ir_copy_block(generation->nest->share->body, &renamed));
    return block;
}

/* A thread takes neighbouring rows, or iterations of a single loop that are a group's width apart,
 * so that accesses stay coalesced. It sees from its grid whether it is to, so one binary serves
 * small launches too. A grid of one thread keeps the order. */
static void emit_repeated(const Generation *generation, IrBuilder out)
{
    const Nest *nest = generation->nest;
    int axis = nest_depth(nest) > 1, repeats = (int)generation->schedule->repeats;
    size_t index = nest_depth(nest) - 1 - (size_t)axis;
    Dimension dimension = share_dimension(nest->share, index);
    IrExpr *count = loops_count(generation, index);
    IrExpr *spacing =
        axis ? ir_int(1)
             : ir_variable(ir_define(&out, "width",
                                     QUOTE_EXPR("($1)ompicc_team_size()", generation->counter)));
    open_outer_loops(generation, &out, (size_t)axis + 1);
    IrVariable *each = ir_define(&out, "each",
                                 QUOTE_EXPR("$1 < $2 && ompicc_team_size() > 1 ? $3 : 1",
                                            extent(generation, axis), count, repeats));
    IrVariable *first =
        define_for(&out, dimension.variable->name, "first",
                   axis ? QUOTE_EXPR("$1 * $2", position(generation, axis), each)
                        : QUOTE_EXPR("($1)ompicc_group_id(0) * $2 * $3 + ($1)ompicc_local_id(0)",
                                     generation->counter, spacing, each));
    open_rounds(generation, &out, first,
                (Share){NULL, count, QUOTE_EXPR("$1 * $2", extent(generation, axis), each)});
    if (axis)
        open_loop(generation, &out, index + 1);

    IrBlock all = {0}, some = {0};
    IrBuilder into_all = ir_into(&out, &all), into_some = ir_into(&out, &some);
    IrVariable *copy = ir_define(&into_all, "copy", ir_int(0)),
               *rest = ir_define(&into_some, "copy", ir_int(0));
    IrExpr *at_copy = QUOTE_EXPR("$1 + $2 * $3", first, copy, spacing),
           *at_rest = QUOTE_EXPR("$1 + $2 * $3", first, rest, spacing);
    IrBlock whole = iteration_at(generation, &out, dimension, at_copy),
            part = iteration_at(generation, &out, dimension, at_rest);
    QUOTE(&into_all, "for (; $1 < $2; $1 += 1) $3", copy, repeats, &whole);
    LIST_LAST(all)->loop.unroll = repeats;
    QUOTE(&into_some, "for (; $1 < $2 && $3 < $4; $1 += 1) $5", rest, each, at_rest, count, &part);
    LIST_LAST(some)->loop.unroll = 1;
    QUOTE(&out, "if ($1 == $2 && $3 + $4 * $5 < $6) $7 else $8", each, repeats, first, repeats - 1,
          spacing, count, &all, &some);
}

/* The threads of the whole grid take the chunks in turn. */
static void emit_chunks(Generation *generation, const IrBuilder *out)
{
    IrStmt *share = generation->nest->share;
    share->construct->level = IR_LEVEL_THREADS;
    share->construct->schedule = IR_STATIC;
    share->value = generation->schedule->chunk;
    share->target = NULL;
    share_expand(&generation->expansion, out, share,
                 (ThreadSet){THREADS_TEAM, position(generation, 0), extent(generation, 0)});
}

IrExpr *loops_total(const Generation *generation)
{
    IrExpr *total = ir_integer(IR_LONG, 1);
    for (size_t i = 0; i < nest_depth(generation->nest); i++)
        total = QUOTE_EXPR("$1 * ($2)$3", total, IR_LONG,
                           share_dimension(generation->nest->share, i).count);
    return total;
}

void loops_emit_run(const Generation *generation, const IrBuilder *outer, IrExpr *run, IrBlock body,
                    IrVariable *position)
{
    const Schedule *schedule = generation->schedule;
    IrBlock all = {0};
    IrBuilder out = ir_into(outer, &all);
    IrExpr *round = loops_open_unrolled(&out, "round", schedule->run);
    position = position ? position : ir_new_variable("position", IR_UINT);
    ir_emit(&out, IR_DECLARE)->variable = position;
    QUOTE(&out, "$1 = $2 * $3 + ompicc_team_thread();", position, round, (int)schedule->group_size);
    IrVariable *number =
        ir_define(&out, "number",
                  QUOTE_EXPR("($1)$2 * $3 + $4", IR_LONG, run,
                             (int)(schedule->run * schedule->group_size), position));
    QUOTE(&out, "if ($1 < $2) {}", number, loops_total(generation));
    out.block = &LIST_LAST(*out.block)->body;
    share_locate(&out, &out, generation->nest->share, nest_depth(generation->nest), number);
    flow_emit_iteration(&out, ir_copy_block(body, NULL));
    ir_emit_block(outer, ir_copy_block(all, NULL));
}

IrBlock loops_body(Generation *generation)
{
    Nest *nest = generation->nest;
    IrBlock *body = &nest->share->body;
    resolve_block(&generation->expansion, body, THREADS_ONE);
    FOR_EACH (test, nest->domain) {
        IrBlock inside = *body;
        *body = (IrBlock){0};
        QUOTE((&(IrBuilder){nest->kernel->unit, body, nest->share->at}), "if ($1) $2", *test,
              &inside);
    }
    return *body;
}

void loops_emit(Generation *generation, const IrBuilder *out)
{
    loops_body(generation);
    if (generation->schedule->chunk)
        emit_chunks(generation, out);
    else
        (generation->schedule->repeats ? emit_repeated : emit_plain)(generation, *out);
}
