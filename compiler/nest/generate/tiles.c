/* A tiled kernel has one group for each tile, counted along the grid's first axis. Here a thread
 * finds its tile, and its own iterations in that. One that lies beyond a loop's end repeats the
 * thread's first, so that it loads only what is there, and it stores nothing. */
#include "nest/generate/tiles.h"

#include "base/arena.h"
#include "ir/simplify.h"

static IrVariable *axis_variable(const TileAxis *axis, const char *role, IrType *type)
{
    return ir_new_variable(
        arena_format("%s_%s", axis->loop ? axis->loop->variable->name : "row", role), type);
}

static size_t loop_index(const Tiles *tiles, int axis)
{
    return nest_depth(tiles->generation->nest) - 1 - (size_t)axis;
}

static void locate_tile(Tiles *tiles, const IrBuilder *out)
{
    const Generation *generation = tiles->generation;
    const Nest *nest = generation->nest;
    IrVariable *tile =
        ir_define(out, "tile", QUOTE_EXPR("($1)ompicc_group_id(0)", generation->counter));
    for (int index = 0; index < TILED_AXES; index++) {
        TileAxis *axis = &tiles->axes[index];
        axis->index = ir_new_variable("index", IR_INT);
        if ((size_t)index >= nest_depth(nest))
            continue;
        axis->loop = nest_loop(nest, tiles->tiling->description, loop_index(tiles, index));
        axis->count = loops_count(generation, loop_index(tiles, index));
        int width = (int)tiling_width(tiles->tiling, index);
        IrExpr *across = QUOTE_EXPR("($1 + $2) / $3", axis->count, width - 1, width);
        bool is_last = loop_index(tiles, index) == 0;
        ir_emit(out, IR_DECLARE)->variable = axis->start =
            axis_variable(axis, "start", generation->counter);
        QUOTE(out, is_last ? "$1 = $2 * $4;" : "$1 = $2 % ($3) * $4; $2 /= $3;", axis->start, tile,
              across, width);
    }
    if (nest_depth(nest) > TILED_AXES)
        share_locate(out, out, nest->share, nest_depth(nest) - TILED_AXES, tile);
}

/* Runs of a thread's iterations are dealt round the threads, so that a sub-group's accesses are
 * side by side. Without staging, a thread's rows are neighbours, which may share their loads. */
static IrExpr *offset_in_tile(const Tiles *tiles, int axis, IrExpr *index)
{
    const Tiling *tiling = tiles->tiling;
    int threads = (int)tiling->threads[axis], each = (int)tiling->each[axis];
    int run = axis == AXIS_Y && !tiling->staged_loop ? each
              : (int)tiling->run < each              ? (int)tiling->run
                                                     : each;
    IrExpr *thread = QUOTE_EXPR(axis == AXIS_X ? "$1 % $2" : "$1 / $2", tiles->thread,
                                (int)tiling->threads[AXIS_X]);
    if (tiling->product) {
        thread = matrix_thread(tiles, axis);
        run = axis == AXIS_X ? run : 1;
    }
    if (run == each || run == 1)
        return QUOTE_EXPR(run == each ? "$1 * $3 + $2" : "$1 + $2 * $4", thread, index, run,
                          threads);
    return QUOTE_EXPR("$1 * $3 + $2 % $3 + $2 / $3 * $4", thread, index, run, threads * run);
}

static void locate_iterations(Tiles *tiles, const IrBuilder *out, int index)
{
    const Generation *generation = tiles->generation;
    TileAxis *axis = &tiles->axes[index];
    Dimension dimension = share_dimension(generation->nest->share, loop_index(tiles, index));
    unsigned along = index == AXIS_X ? ALONG_X : ALONG_Y;
    IrVariable *own[] = {axis->offset, axis->exists, dimension.variable};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        copies_declare(tiles, out, own[i]);

    IrExpr *first = QUOTE_EXPR("$1 + $2", axis->start, offset_in_tile(tiles, index, ir_int(0)));
    IrExpr *iteration = QUOTE_EXPR("$1 + $2", axis->start, axis->offset);
    IrBlock each = {0};
    IrBuilder inside = ir_into(out, &each);
    QUOTE(&inside, "$1 = $2; $3 = $4 < $5; $6 = $7;", axis->offset,
          offset_in_tile(tiles, index, ir_variable(axis->index)), axis->exists, iteration,
          axis->count, dimension.variable,
          loops_variable_at(generation, dimension,
                            QUOTE_EXPR("$1 ? $2 : $3", axis->exists, iteration, first)));
    copies_each(tiles, out, along, each);
    tiles->is_active = condition_both(tiles->is_active, QUOTE_EXPR("$1 < $2", first, axis->count));
}

/* A test of the domain is affine, so if any point of the tile passes it, a corner does. */
static IrExpr *some_corner_passes(const Tiles *tiles, const IrExpr *test)
{
    IrExpr *passes = ir_int(0);
    for (unsigned corner = 0; corner < 1U << TILED_AXES; corner++) {
        Table places = {0};
        for (int index = 0; index < TILED_AXES; index++) {
            const TileAxis *axis = &tiles->axes[index];
            int last = corner >> index & 1 ? (int)tiling_width(tiles->tiling, index) - 1 : 0;
            Dimension dimension =
                share_dimension(tiles->generation->nest->share, loop_index(tiles, index));
            table_put(&places, dimension.variable,
                      dimension_value(dimension, QUOTE_EXPR("ompicc_min($1 + $2, $3 - 1)",
                                                            axis->start, last, axis->count)));
        }
        IrExpr *at_corner = ir_copy_expr(test);
        ir_substitute_expr(&at_corner, &places);
        passes = condition_either(passes, at_corner);
    }
    return passes;
}

static void test_domain(Tiles *tiles, const IrBuilder *out)
{
    IrExpr *inside = tiles->is_active, *is_needed = ir_int(1);
    FOR_EACH (test, tiles->generation->nest->domain) {
        inside = condition_both(inside, *test);
        is_needed = condition_both(is_needed, some_corner_passes(tiles, *test));
    }
    tiles->is_needed = ir_variable(ir_define(out, "is_needed", is_needed));
    IrVariable *any = ir_define(out, "is_inside", ir_int(0));
    IrBlock each = {0};
    QUOTE((&(IrBuilder){out->unit, &each, out->at}), "$1 |= $2;", any, inside);
    copies_each(tiles, out, ALONG_BOTH, each);
    tiles->is_active = ir_variable(any);
}

static void find_variance(Tiles *tiles, const IrBuilder *out)
{
    const Nest *nest = tiles->generation->nest;
    tiles->variance.is_ragged = nest->domain.count;
    for (int index = 0; index < TILED_AXES; index++) {
        TileAxis *axis = &tiles->axes[index];
        unsigned along = index == AXIS_X ? ALONG_X : ALONG_Y;
        axis->offset = axis_variable(axis, "offset", IR_INT);
        axis->exists = axis_variable(axis, "exists", IR_INT);
        variance_add(&tiles->variance, axis->offset, along | UNSURE);
        variance_add(&tiles->variance, axis->exists, along);
        if (axis->loop)
            variance_add(&tiles->variance, axis->loop->variable,
                         along | (nest->domain.count ? UNSURE : 0));
    }
    if (tiles->tiling->block[AXIS_X])
        blocks_prepare(tiles, out);
    else
        staging_redirect(tiles);
    simplify_dead_variables(&nest->share->body);
    variance_spread(&tiles->variance, nest->share->body);
}

void tiles_emit(Generation *generation, const IrBuilder *out)
{
    const Tiling *tiling = generation->schedule->tiling;
    const Nest *nest = generation->nest;
    Tiles tiles = {generation, tiling, .is_active = ir_int(1), .is_needed = ir_int(1)};
    locate_tile(&tiles, out);
    find_variance(&tiles, out);
    tiles.thread = ir_define(out, "thread", QUOTE_EXPR("($1)ompicc_local_id(0)", IR_INT));
    unsigned computing = tiling->threads[AXIS_X] * tiling->threads[AXIS_Y];
    if (computing < tiling->team_size)
        tiles.is_active = QUOTE_EXPR("$1 < $2", tiles.thread, (int)computing);
    for (int axis = 0; axis < TILED_AXES && tiles.axes[axis].loop; axis++)
        locate_iterations(&tiles, out, axis);
    if (nest->domain.count)
        test_domain(&tiles, out);
    else
        tiles.is_active = ir_variable(ir_define(out, "is_active", tiles.is_active));

    IrBlock body = {0};
    IrBuilder inside = ir_into(out, &body);
    bool has_barriers = tiling->staged_loop && !tiling->block[AXIS_X];
    (has_barriers ? staging_emit : copies_block)(&tiles, &inside, nest->share->body);
    resolve_block(&generation->expansion, &body, THREADS_ONE);
    QUOTE(out, has_barriers ? "$2" : "if ($1) $2", tiles.is_active, &body);
}
