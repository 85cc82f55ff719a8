/* The staged loop. While the team computes from one set of tiles, the next is on its way into
 * registers, so one barrier a round is enough:
 *
 *     fetch the first steps
 *     do {
 *         put what was fetched into the tiles; barrier
 *         fetch the next steps
 *         for (step ...) the loop's body, reading the tiles
 *         turn to the other set of tiles
 *     } while (steps remain);
 *
 * No barrier stands under a condition, which some OpenCL compilers get wrong. */
#include "nest/generate/tiles.h"

#include "base/arena.h"

enum { BUFFERS = 2, WIDEST_LOAD = 16 };

void staging_replace(IrExpr **slot, void *places)
{
    IrExpr *place = table_get(places, *slot);
    if (place)
        *slot = place;
}

const char *staging_name(const Stage *stage, const char *role)
{
    const IrVariable *base = place_base(stage->loads.items[0]->place);
    return arena_format("%s_%s", base ? base->name : "operand", role);
}

void staging_redirect(Tiles *tiles)
{
    const Tiling *tiling = tiles->tiling;
    Table places = {0};
    tiles->buffer = ir_new_variable("buffer", IR_INT);
    tiles->step = ir_new_variable("step", IR_INT);
    FOR_EACH (stage, tiling->stages) {
        IrType *row = ir_array_type(stage->loads.items[0]->place->type,
                                    stage_width(tiling, stage) + stage->padding);
        IrVariable *tile = team_variable(&tiles->generation->expansion, staging_name(stage, "tile"),
                                         ir_array_type(ir_array_type(row, tiling->depth), BUFFERS));
        tile->alignment = WIDEST_LOAD;
        LIST_PUSH(tiles->staged, tile);
        FOR_EACH (load, stage->loads) {
            IrExpr *offset =
                stage->axis < 0 ? ir_int(0) : ir_variable(tiles->axes[stage->axis].offset);
            IrExpr *place = QUOTE_EXPR("$1[$2][$3][$4]", tile, tiles->buffer, tiles->step, offset);
            table_put(&places, (*load)->place, place);
            table_put(&tiles->variance.harmless, place, place);
        }
    }
    ir_walk_exprs(tiles->generation->nest->share->body, staging_replace, &places);
}

/* Fetching ------------------------------------------------------------------------------------- */

static unsigned fetches_a_thread(const Tiling *tiling, const Stage *stage)
{
    return (stage_width(tiling, stage) * tiling->depth + tiling->team_size - 1) / tiling->team_size;
}

/* An element of a tile that a thread fetches. */
typedef struct {
    IrExpr *index, *step, *offset, *is_in_tile;
} Element;

/* Moves `out` into a loop over them. Neighbouring threads take neighbours in memory. */
static Element open_elements(const Tiles *tiles, IrBuilder *out, const Stage *stage)
{
    const Tiling *tiling = tiles->tiling;
    unsigned width = stage_width(tiling, stage),
             across = stage->runs_along_loop ? tiling->depth : width;
    IrExpr *index = loops_open_unrolled(out, "element", fetches_a_thread(tiling, stage));
    IrExpr *near = QUOTE_EXPR("$1 % $2", tiles->thread, (int)across);
    IrExpr *far = QUOTE_EXPR("$1 / $2 + $3 * $4", tiles->thread, (int)across, index,
                             (int)(tiling->team_size / across));
    if (across > tiling->team_size) {
        int rounds = (int)(across / tiling->team_size);
        near =
            QUOTE_EXPR("$1 + $2 % $3 * $4", tiles->thread, index, rounds, (int)tiling->team_size);
        far = QUOTE_EXPR("$1 / $2", index, rounds);
    }
    IrExpr *is_in_tile = width * tiling->depth >= tiling->team_size
                             ? ir_int(1)
                             : QUOTE_EXPR("$1 < $2", tiles->thread, (int)(width * tiling->depth));
    return (Element){index, stage->runs_along_loop ? near : far,
                     stage->runs_along_loop ? far : near, is_in_tile};
}

/* Beyond the ends of the loops a tile keeps what it had, which no iteration that counts reads. */
static void emit_fetch(const Tiles *tiles, const IrBuilder *outer, IrVariableList fetched,
                       IrExpr *first, IrExpr *count)
{
    const Tiling *tiling = tiles->tiling;
    for (size_t i = 0; i < tiling->stages.count; i++) {
        const Stage *stage = &tiling->stages.items[i];
        IrBuilder out = *outer;
        Element element = open_elements(tiles, &out, stage);
        Table counters = {0};
        IrExpr *step = QUOTE_EXPR("$1 + $2", first, element.step);
        IrExpr *exists = condition_both(element.is_in_tile, QUOTE_EXPR("$1 < $2", step, count));
        table_put(&counters, tiling->staged_loop->counter, step);
        if (tiles->axes[AXIS_Y].loop)
            table_put(&counters, tiles->axes[AXIS_Y].loop->counter,
                      ir_variable(tiles->axes[AXIS_Y].start));
        if (stage->axis >= 0) {
            const TileAxis *axis = &tiles->axes[stage->axis];
            IrExpr *iteration = QUOTE_EXPR("$1 + $2", axis->start, element.offset);
            table_put(&counters, axis->loop->counter, iteration);
            exists = condition_both(exists, QUOTE_EXPR("$1 < $2", iteration, axis->count));
        }
        QUOTE(&out, "if ($1) $2[$3] = $4;", exists, fetched.items[i], element.index,
              nest_place(tiles->generation->nest, tiling->description, stage->loads.items[0],
                         tiles->generation->counter, &counters));
    }
}

static void emit_fill(const Tiles *tiles, const IrBuilder *outer, IrVariableList fetched)
{
    for (size_t i = 0; i < tiles->staged.count; i++) {
        IrBuilder out = *outer;
        Element element = open_elements(tiles, &out, &tiles->tiling->stages.items[i]);
        QUOTE(&out, "if ($1) $2[$3][$4][$5] = $6[$7];", element.is_in_tile, tiles->staged.items[i],
              tiles->buffer, element.step, element.offset, fetched.items[i], element.index);
    }
}

/* The loops ------------------------------------------------------------------------------------ */

static IrExpr *number(const Tiles *tiles, Polynomial sum, IrType *type)
{
    return nest_number(tiles->generation->nest, tiles->tiling->description, sum, type, NULL);
}

void staging_define_variable(const Tiles *tiles, const IrBuilder *out, const Loop *loop,
                             IrExpr *iteration)
{
    IrType *type = loop->variable->type;
    Dimension dimension = {loop->variable, NULL, number(tiles, loop->first.sum, type),
                           number(tiles, loop->step.sum, type->size > 4 ? IR_LONG : IR_INT)};
    ir_emit(out, IR_DECLARE)->variable = loop->variable;
    ir_assign(out, ir_variable(loop->variable),
              loops_variable_at(tiles->generation, dimension, iteration));
}

/* All the steps of a tile, unrolled; or those that are left in the last. */
static void emit_steps(Tiles *tiles, const IrBuilder *outer, IrVariable *first, IrExpr *count)
{
    enum { MOST_UNROLLED = 16 };
    const Loop *loop = tiles->tiling->staged_loop;
    int depth = (int)tiles->tiling->depth;
    IrBlock blocks[2] = {0};
    for (size_t is_last = 0; is_last < COUNT_OF(blocks); is_last++) {
        IrBlock steps = {0};
        IrBuilder out = ir_into(outer, &steps);
        ir_emit(&out, IR_DECLARE)->variable = tiles->step;
        QUOTE(&out, "for ($1 = 0; $1 < $2; $1 += 1) {}", tiles->step,
              is_last ? QUOTE_EXPR("$1 - $2", count, first) : ir_int(depth));
        LIST_LAST(steps)->loop.unroll = is_last ? 1 : depth < MOST_UNROLLED ? depth : MOST_UNROLLED;
        out.block = &LIST_LAST(steps)->body;
        staging_define_variable(tiles, &out, loop, QUOTE_EXPR("$1 + $2", first, tiles->step));
        copies_block(tiles, &out, loop->stmt->body);
        blocks[is_last] = ir_copy_block(steps, NULL);
    }
    IrBlock on_unit = {0}, by_threads = {0};
    IrBuilder unit = ir_into(outer, &on_unit), threads = ir_into(outer, &by_threads);
    IrExpr *is_whole = QUOTE_EXPR("$1 + $2 <= $3", first, depth, count);
    QUOTE(&threads, "if ($1) { if ($2) $3 else $4 }", tiles->is_active, is_whole, &blocks[0],
          &blocks[1]);
    if (!tiles->tiling->product) {
        ir_emit_block(outer, by_threads);
        return;
    }
    matrix_emit_steps(tiles, &unit);
    QUOTE(outer, "if (ompicc_has_matrix_unit() && $1) $2 else $3", is_whole, &on_unit, &by_threads);
}

static void emit_staged_loop(Tiles *tiles, const IrBuilder *out)
{
    const Tiling *tiling = tiles->tiling;
    const Loop *loop = tiling->staged_loop;
    IrType *counter = tiles->generation->counter;
    IrVariableList fetched = {0};
    FOR_EACH (stage, tiling->stages) {
        LIST_PUSH(fetched, ir_declare(out, staging_name(stage, "fetched"),
                                      ir_array_type(stage->loads.items[0]->place->type,
                                                    fetches_a_thread(tiling, stage))));
        ir_emit(out, IR_ZERO)->target = ir_variable(LIST_LAST(fetched));
    }
    IrExpr *count =
        ir_variable(ir_define(out, arena_format("%s_count", loop->variable->name),
                              QUOTE_EXPR("$1 ? $2 : 0", tiles->is_needed,
                                         number(tiles, loop_unclamped_count(loop), counter))));
    IrVariable *first =
        ir_define(out, arena_format("%s_start", loop->variable->name), ir_integer(counter, 0));
    ir_emit(out, IR_DECLARE)->variable = tiles->buffer;
    QUOTE(out, "$1 = 0;", tiles->buffer);
    emit_fetch(tiles, out, fetched, ir_integer(counter, 0), count);

    IrBlock round = {0};
    IrBuilder inside = ir_into(out, &round);
    emit_fill(tiles, &inside, fetched);
    QUOTE(&inside, "ompicc_team_barrier();");
    emit_fetch(tiles, &inside, fetched, QUOTE_EXPR("$1 + $2", first, (int)tiling->depth), count);
    emit_steps(tiles, &inside, first, count);
    QUOTE(out, "do { $1 $2 ^= 1; $3 += $4; } while ($3 < $5);", &round, tiles->buffer, first,
          (int)tiling->depth, count);
    if (loop->outer != tiles->axes[AXIS_X].loop)
        QUOTE(out, "ompicc_team_barrier();");
}

static void emit_outer_loop(Tiles *tiles, const IrBuilder *out, const Loop *loop)
{
    IrType *type = tiles->generation->counter;
    IrVariable *counter =
        ir_define(out, arena_format("%s_iteration", loop->variable->name), ir_integer(type, 0));
    IrBlock round = {0};
    IrBuilder inside = ir_into(out, &round);
    staging_define_variable(tiles, &inside, loop, ir_variable(counter));
    staging_emit(tiles, &inside, loop->stmt->body);
    QUOTE(out, "do { $1 $2 += 1; } while ($2 < $3);", &round, counter,
          number(tiles, loop_unclamped_count(loop), type));
}

static void emit_own_part(Tiles *tiles, const IrBuilder *out, IrBlock part)
{
    IrBlock copies = {0};
    IrBuilder inside = ir_into(out, &copies);
    copies_block(tiles, &inside, part);
    QUOTE(out, "if ($1) $2", tiles->is_active, &copies);
}

void staging_emit(Tiles *tiles, const IrBuilder *out, IrBlock block)
{
    const Loop *loop = tiles->tiling->staged_loop;
    IrBlock parts[2] = {0};
    bool is_after = false;
    FOR_EACH (stmt, block) {
        if ((*stmt)->kind == IR_DECLARE) {
            copies_declare(tiles, out, (*stmt)->variable);
        } else if (ir_holds_stmt(block_of(*stmt), loop->stmt)) {
            while (loop->stmt != *stmt)
                loop = loop->outer;
            is_after = true;
        } else {
            LIST_PUSH(parts[is_after], *stmt);
        }
    }
    emit_own_part(tiles, out, parts[0]);
    if (loop == tiles->tiling->staged_loop)
        emit_staged_loop(tiles, out);
    else
        emit_outer_loop(tiles, out, loop);
    emit_own_part(tiles, out, parts[1]);
}
