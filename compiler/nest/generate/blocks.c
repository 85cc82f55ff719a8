/* The staged loop on a CPU, where one thread has a whole tile. See schedule/block.c.
 *
 *     for (some steps of the loop at a time)
 *         pack the operands of those steps
 *         for (each block of the tile)
 *             take the block's copies of the variables from the tile's
 *             for (step ...) the loop's body for the block, in step, reading what was packed
 *             put the copies back
 *
 * A block's copies are few, and end in vector registers. */
#include "nest/generate/tiles.h"

#include "base/arena.h"

enum { CACHE_LINE = 64 };

/* Emits a loop from `first` up to `end`, and moves `out` into it. */
static IrVariable *open_range(IrBuilder *out, IrVariable *index, IrExpr *first, IrExpr *end,
                              int stride)
{
    QUOTE(out, "for ($1 = $2; $1 < $3; $1 += $4) {}", index, first, end, stride);
    out->block = &LIST_LAST(*out->block)->body;
    return index;
}

static IrVariable *open_count(IrBuilder *out, const char *name, IrExpr *first, IrExpr *end)
{
    return open_range(out, ir_declare(out, name, IR_LONG), first, end, 1);
}

/* The iterations that the tile has along an axis. */
static IrExpr *existing(const Tiles *tiles, int axis)
{
    return QUOTE_EXPR("ompicc_min($1 - $2, $3)", tiles->axes[axis].count, tiles->axes[axis].start,
                      (int)tiling_width(tiles->tiling, axis));
}

/* Packing -------------------------------------------------------------------------------------- */

/* An operand that is not loaded as a vector keeps the layout that it has in memory. */
static bool has_steps_innermost(const Stage *stage)
{
    return stage->axis != AXIS_X && stage->runs_along_loop;
}

static IrExpr *packed_place(const Tiles *tiles, size_t index, IrVariable *step, IrExpr *offset)
{
    bool is_turned = has_steps_innermost(&tiles->tiling->stages.items[index]);
    return QUOTE_EXPR(is_turned ? "$1[$3][$2]" : "$1[$2][$3]", tiles->staged.items[index], step,
                      offset);
}

static void declare_packed(Tiles *tiles, const IrBuilder *out, const Stage *stage)
{
    const Tiling *tiling = tiles->tiling;
    IrType *type = stage->loads.items[0]->place->type;
    unsigned width = stage_width(tiling, stage) + stage->padding;
    type = has_steps_innermost(stage) ? ir_array_type(ir_array_type(type, tiling->depth), width)
                                      : ir_array_type(ir_array_type(type, width), tiling->depth);
    IrVariable *packed = ir_declare(out, staging_name(stage, "packed"), type);
    packed->alignment = CACHE_LINE;
    LIST_PUSH(tiles->staged, packed);
}

void blocks_prepare(Tiles *tiles, const IrBuilder *out)
{
    const Tiling *tiling = tiles->tiling;
    tiles->step = ir_declare(out, "step", IR_LONG);
    for (int index = 0; index < TILED_AXES; index++) {
        TileAxis *axis = &tiles->axes[index];
        const char *name = axis->loop->variable->name;
        axis->extent = ir_define(out, arena_format("%s_extent", name),
                                 QUOTE_EXPR("($1 + $2 - 1) / $2 * $2", existing(tiles, index),
                                            (int)tiling->block[index]));
        axis->block = ir_declare(out, arena_format("%s_block", name), IR_LONG);
        variance_add(&tiles->variance, axis->index, (index == AXIS_X ? ALONG_X : ALONG_Y) | UNSURE);
    }
    Table places = {0};
    FOR_EACH (stage, tiling->stages) {
        declare_packed(tiles, out, stage);
        const TileAxis *axis = stage->axis < 0 ? NULL : &tiles->axes[stage->axis];
        FOR_EACH (load, stage->loads) {
            IrExpr *place =
                packed_place(tiles, tiles->staged.count - 1, tiles->step,
                             axis ? QUOTE_EXPR("$1 + $2", axis->block, axis->index) : ir_int(0));
            table_put(&places, (*load)->place, place);
            table_put(&tiles->variance.harmless, place, place);
        }
    }
    ir_walk_exprs(tiles->generation->nest->share->body, staging_replace, &places);
}

/* The last block is filled up with the tile's first iteration: what the stack held before could be
 * denormal, and slow. */
static void emit_packing(const Tiles *tiles, const IrBuilder *outer, size_t index,
                         IrVariable *first, IrExpr *steps)
{
    const Tiling *tiling = tiles->tiling;
    const Stage *stage = &tiling->stages.items[index];
    const TileAxis *axis = stage->axis < 0 ? NULL : &tiles->axes[stage->axis];
    IrExpr *width = axis ? existing(tiles, stage->axis) : ir_int(1);
    IrBuilder out = *outer;
    IrVariable *step = stage->runs_along_loop ? NULL : open_count(&out, "step", ir_int(0), steps);
    IrVariable *offset = open_count(&out, "offset", ir_int(0), width);
    step = step ? step : open_count(&out, "step", ir_int(0), steps);
    Table counters = {0};
    table_put(&counters, tiling->staged_loop->counter, QUOTE_EXPR("$1 + $2", first, step));
    if (axis)
        table_put(&counters, axis->loop->counter, QUOTE_EXPR("$1 + $2", axis->start, offset));
    QUOTE(&out, "$1 = $2;", packed_place(tiles, index, step, ir_variable(offset)),
          nest_place(tiles->generation->nest, tiling->description, stage->loads.items[0], IR_LONG,
                     &counters));
    if (!axis)
        return;
    out = *outer;
    offset = open_count(&out, "offset", width, ir_variable(axis->extent));
    step = open_count(&out, "step", ir_int(0), steps);
    QUOTE(&out, "$1 = $2;", packed_place(tiles, index, step, ir_variable(offset)),
          packed_place(tiles, index, step, ir_int(0)));
}

/* Blocks --------------------------------------------------------------------------------------- */

/* The tile's copy of a variable, for one of a block's iterations. */
static IrExpr *in_tile(const Tiles *tiles, const IrVariable *variable)
{
    IrExpr *place = ir_variable(table_get(&tiles->copies, variable));
    unsigned varies = variance_of_variable(&tiles->variance, variable);
    for (int axis = TILED_AXES - 1; axis >= 0; axis--)
        if (varies & (axis == AXIS_X ? ALONG_X : ALONG_Y))
            place =
                QUOTE_EXPR("$1[$2 + $3]", place, tiles->axes[axis].block, tiles->axes[axis].index);
    return place;
}

static void take_copies(const Tiles *tiles, Tiles *block, const IrBuilder *out,
                        IrVariable *variable)
{
    if (!table_get(&tiles->copies, variable) || table_get(&block->copies, variable))
        return;
    IrBlock one = {0};
    QUOTE((&(IrBuilder){out->unit, &one, out->at}), "$1 = $2;", variable, in_tile(tiles, variable));
    copies_declare(block, out, variable);
    copies_each(block, out, variance_of_variable(&tiles->variance, variable), one);
}

/* Blocks that share a copy all start from its old value, so only the last of them may store it. */
static void return_copies(const Tiles *tiles, const Tiles *block, const IrBuilder *out,
                          IrVariable *variable)
{
    if (!table_get(&tiles->copies, variable))
        return;
    unsigned varies = variance_of_variable(&tiles->variance, variable);
    IrExpr *is_last = ir_int(1);
    for (int axis = 0; axis < TILED_AXES; axis++)
        if (!(varies & (axis == AXIS_X ? ALONG_X : ALONG_Y)))
            is_last = condition_both(is_last, QUOTE_EXPR("$1 + $2 == $3", tiles->axes[axis].block,
                                                         (int)tiles->tiling->block[axis],
                                                         tiles->axes[axis].extent));
    IrBlock one = {0}, all = {0};
    QUOTE((&(IrBuilder){out->unit, &one, out->at}), "$1 = $2;", in_tile(tiles, variable), variable);
    copies_each(block, &(IrBuilder){out->unit, &all, out->at}, varies, one);
    QUOTE(out, "if ($1) $2", is_last, &all);
}

static void emit_block(const Tiles *tiles, const IrBuilder *out, IrVariable *first, IrExpr *steps)
{
    const Loop *loop = tiles->tiling->staged_loop;
    Tiling tiling = *tiles->tiling;
    Tiles block = *tiles;
    block.tiling = &tiling;
    block.copies = (Table){0};
    for (int axis = 0; axis < TILED_AXES; axis++) {
        tiling.each[axis] = tiling.block[axis];
        block.axes[axis].extent = NULL;
    }
    for (int axis = 0; axis < TILED_AXES; axis++) {
        take_copies(tiles, &block, out, tiles->axes[axis].exists);
        take_copies(tiles, &block, out, tiles->axes[axis].loop->variable);
    }
    Usage usage = usage_of_block(loop->stmt->body);
    FOR_EACH (variable, usage.reads)
        take_copies(tiles, &block, out, *variable);
    FOR_EACH (variable, usage.writes)
        take_copies(tiles, &block, out, *variable);

    IrBuilder inside = *out;
    open_range(&inside, tiles->step, ir_int(0), steps, 1);
    staging_define_variable(tiles, &inside, loop, QUOTE_EXPR("$1 + $2", first, tiles->step));
    copies_block(&block, &inside, loop->stmt->body);
    FOR_EACH (variable, usage.writes)
        return_copies(tiles, &block, out, *variable);
}

void blocks_emit(const Tiles *tiles, const IrBuilder *outer)
{
    const Tiling *tiling = tiles->tiling;
    const Loop *loop = tiling->staged_loop;
    IrExpr *count = nest_number(tiles->generation->nest, tiling->description,
                                loop_unclamped_count(loop), IR_LONG, NULL);
    IrBuilder out = *outer;
    IrVariable *first = ir_declare(&out, arena_format("%s_start", loop->variable->name), IR_LONG);
    open_range(&out, first, ir_int(0), count, (int)tiling->depth);
    IrExpr *steps = ir_variable(ir_define(
        &out, "steps", QUOTE_EXPR("ompicc_min($1 - $2, $3)", count, first, (int)tiling->depth)));
    for (size_t i = 0; i < tiling->stages.count; i++)
        emit_packing(tiles, &out, i, first, steps);
    for (int axis = 0; axis < TILED_AXES; axis++)
        open_range(&out, tiles->axes[axis].block, ir_int(0), ir_variable(tiles->axes[axis].extent),
                   (int)tiling->block[axis]);
    emit_block(tiles, &out, first, steps);
}
