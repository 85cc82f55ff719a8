/* The steps of a staged loop on the matrix unit. A sub-group stands as 8 rows of 4 lanes. One
 * instruction takes 8 steps for two of each lane's rows and two neighbouring columns of it. For
 * that, a lane gives the factors of two steps: those of its rows, and those of one column. */
#include "nest/generate/tiles.h"

enum { LANES_ACROSS = 4, LANES_DOWN = 8, STEPS = 8, PAIR = 2 };

IrExpr *matrix_thread(const Tiles *tiles, int axis)
{
    int lanes = LANES_ACROSS * LANES_DOWN,
        across = (int)tiles->tiling->threads[AXIS_X] / LANES_ACROSS;
    return QUOTE_EXPR(axis == AXIS_X ? "$1 / $2 % $3 * $4 + $1 % $4"
                                     : "$1 / $2 / $3 * $5 + $1 % $2 / $4",
                      tiles->thread, lanes, across, (int)LANES_ACROSS, (int)LANES_DOWN);
}

/* Declares `factors[count][2]`, for the offsets `first`, `first + spacing` and so on. */
static IrVariable *load_factors(const Tiles *tiles, const IrBuilder *outer, int axis, IrExpr *start,
                                IrExpr *first, unsigned count)
{
    const Tiling *tiling = tiles->tiling;
    IrVariable *factors = ir_declare(outer, axis == AXIS_X ? "of_columns" : "of_rows",
                                     ir_array_type(ir_array_type(ir_float_type(8), PAIR), count));
    IrBuilder out = *outer;
    IrExpr *block = loops_open_unrolled(&out, "block", count),
           *half = loops_open_unrolled(&out, "part", PAIR);
    IrExpr *step =
        QUOTE_EXPR("$1 + $2 * $3 + $4 % $3", start, half, (int)LANES_ACROSS, tiles->thread);
    IrExpr *offset =
        QUOTE_EXPR("$1 + $2 * $3", first, block, (int)(tiling_width(tiling, axis) / count));
    Table places = {0};
    for (size_t i = 0; i < tiling->stages.count; i++)
        table_put(&places, tiling->product->operands.items[i],
                  QUOTE_EXPR("$1[$2][$3][$4]", tiles->staged.items[i], tiles->buffer, step,
                             tiling->stages.items[i].axis < 0 ? ir_int(0) : offset));
    IrExpr *factor = ir_copy_expr(tiling->product->factors[axis]);
    ir_substitute_expr(&factor, &places);
    QUOTE(&out, "$1[$2][$3] = $4;", factors, block, half, factor);
    return factors;
}

void matrix_emit_steps(const Tiles *tiles, const IrBuilder *outer)
{
    const Tiling *tiling = tiles->tiling;
    IrBuilder out = *outer;
    IrExpr *start = QUOTE_EXPR("$1 * $2", loops_open_unrolled(&out, "steps", tiling->depth / STEPS),
                               (int)STEPS);
    IrExpr *row = matrix_thread(tiles, AXIS_Y);
    IrExpr *column = QUOTE_EXPR("$1 / $2 * $3 + $4 % $3", matrix_thread(tiles, AXIS_X),
                                (int)LANES_ACROSS, (int)LANES_DOWN, row);
    IrVariable *of_columns =
                   load_factors(tiles, &out, AXIS_X, start, column, tiling->each[AXIS_X] / PAIR),
               *of_rows = load_factors(tiles, &out, AXIS_Y, start, row, tiling->each[AXIS_Y]);

    IrExpr *rows = QUOTE_EXPR(
        "$1 * $2", loops_open_unrolled(&out, "rows", tiling->each[AXIS_Y] / PAIR), (int)PAIR);
    IrExpr *columns = loops_open_unrolled(&out, "columns", tiling->each[AXIS_X] / PAIR);
    IrVariable *totals = table_get(&tiles->copies, tiling->product->total);
    IrExprList arguments = {0};
    for (int i = 0; i < PAIR; i++)
        LIST_PUSH(arguments,
                  QUOTE_EXPR("&$1[$2 + $3][$4 * $5]", totals, rows, i, columns, (int)PAIR));
    for (int i = 0; i < PAIR * PAIR; i++)
        LIST_PUSH(arguments, QUOTE_EXPR("$1[$2 + $3][$4]", of_rows, rows, i % PAIR, i / PAIR));
    for (int i = 0; i < PAIR; i++)
        LIST_PUSH(arguments, QUOTE_EXPR("$1[$2][$3]", of_columns, columns, i));
    ir_effect(&out, NULL, IR_BUILTIN_ompicc_matrix_steps, arguments);
}
