/* Unroll-and-jam: a thread runs several iterations in step. A variable that differs between them
 * becomes an array, a statement that uses one gets a loop over the copies, and an inner loop that
 * is alike in all of them is run once:
 *
 *     sum = 0;                          for (r, c) sum[r][c] = 0;
 *     for (k ...)                ->     for (k ...)
 *         sum += a[i][k] * b[k][j];         for (r, c) sum[r][c] += a[i[r]][k] * b[k][j[c]];
 *
 * The loops over the copies are unrolled, so the arrays end in registers. */
#include "nest/generate/tiles.h"

#include "base/arena.h"

enum { ROUNDS_AT_ONCE = 4, VECTORS_A_ROW = 4 };

static bool has_copies(const Tiles *tiles, unsigned varies, int axis)
{
    return (varies & (axis == AXIS_X ? ALONG_X : ALONG_Y)) && tiles->tiling->each[axis] > 1;
}

static void note_copy(const Tiles *tiles, IrExpr *const *indices, Table *places,
                      IrVariable *variable)
{
    IrVariable *copies = table_get(&tiles->copies, variable);
    if (!copies)
        return;
    IrExpr *place = ir_variable(copies);
    for (int axis = TILED_AXES - 1; axis >= 0; axis--)
        if (has_copies(tiles, variance_of_variable(&tiles->variance, variable), axis))
            place = ir_element(place, ir_copy_expr(indices[axis]));
    table_put(places, variable, place);
}

/* Emits a loop over the copies along an axis, and moves `out` into it. */
static IrExpr *open_copies(const Tiles *tiles, IrBuilder *out, unsigned varies, int axis)
{
    const char *name = axis == AXIS_X ? "column" : "row";
    unsigned count = has_copies(tiles, varies, axis) ? tiles->tiling->each[axis] : 1;
    IrVariable *extent = tiles->axes[axis].extent;
    if (count == 1 || !tiles->tiling->block[axis] || (axis == AXIS_Y && !extent))
        return loops_open_unrolled(out, name, count);
    IrVariable *index = ir_define(out, name, ir_integer(IR_LONG, 0));
    QUOTE(out, "for (; $1 < $2; $1 += 1) {}", index,
          extent ? ir_variable(extent) : ir_int((int)count));
    /* A block's row must stay a loop until it is vectorised, and be unrolled after that. */
    LIST_LAST(*out->block)->loop.unroll = extent ? 0 : VECTORS_A_ROW;
    out->block = &LIST_LAST(*out->block)->body;
    return ir_variable(index);
}

void copies_each(const Tiles *tiles, const IrBuilder *outer, unsigned varies, IrBlock block)
{
    IrBuilder out = *outer;
    IrExpr *indices[TILED_AXES];
    Table places = {0};
    for (int axis = TILED_AXES - 1; axis >= 0; axis--) {
        indices[axis] = open_copies(tiles, &out, varies, axis);
        table_put(&places, tiles->axes[axis].index, indices[axis]);
    }
    block = ir_copy_block(block, NULL);
    Usage usage = usage_of_block(block);
    FOR_EACH (variable, usage.reads)
        note_copy(tiles, indices, &places, *variable);
    FOR_EACH (variable, usage.writes)
        note_copy(tiles, indices, &places, *variable);
    ir_substitute(block, &places);
    ir_emit_block(&out, block);
}

void copies_declare(Tiles *tiles, const IrBuilder *out, IrVariable *variable)
{
    unsigned varies = variance_of_variable(&tiles->variance, variable);
    IrType *type = variable->type;
    for (int axis = 0; axis < TILED_AXES; axis++)
        if (has_copies(tiles, varies, axis))
            type = ir_array_type(type, tiles->tiling->each[axis]);
    IrVariable *copies = ir_declare(out, variable->name, type);
    copies->alignment = variable->alignment;
    table_put(&tiles->copies, variable, copies);
}

static IrExpr *iteration_exists(const Tiles *tiles, unsigned varies)
{
    IrExpr *exists = ir_int(1);
    for (int axis = 0; axis < TILED_AXES; axis++)
        if (has_copies(tiles, varies, axis))
            exists = condition_both(exists, ir_variable(tiles->axes[axis].exists));
    FOR_EACH (test, tiles->generation->nest->domain)
        exists = condition_both(exists, *test);
    return exists;
}

static void emit_run(const Tiles *tiles, const IrBuilder *outer, unsigned varies, IrBlock run)
{
    IrBlock guarded = {0};
    IrBuilder out = {outer->unit, outer->block, run.items[0]->at}, inside = ir_into(&out, &guarded);
    if (varies & GUARDED)
        QUOTE(&inside, "if ($1) $2", iteration_exists(tiles, varies), &run);
    copies_each(tiles, &out, varies, varies & GUARDED ? guarded : run);
}

static void emit_uniform(Tiles *tiles, const IrBuilder *out, const IrStmt *stmt)
{
    IrStmt head = *stmt;
    head.body = head.other = (IrBlock){0};
    IrBlock one = {0};
    IrBuilder aside = ir_into(out, &one);
    copies_each(tiles, &aside, 0,
                block_of(NEW(IrStmt, IR_RETURN, .value = head.value, .arguments = head.arguments)));
    head.value = one.items[0]->value;
    head.arguments = one.items[0]->arguments;
    copies_block(tiles, &(IrBuilder){out->unit, &head.body, stmt->at}, stmt->body);
    copies_block(tiles, &(IrBuilder){out->unit, &head.other, stmt->at}, stmt->other);
    if (stmt->kind != IR_CONSTRUCT) {
        LIST_PUSH(*out->block, arena_copy(&head, sizeof head));
        return;
    }
    IrStmt *loop = share_expand_counted(out, &head);
    if (tiles->tiling->unrolls && !tiles->tiling->staged_loop &&
        !contains_construct(stmt->body, IR_SHARE))
        loop->loop.unroll = ROUNDS_AT_ONCE;
}

void copies_block(Tiles *tiles, const IrBuilder *out, IrBlock block)
{
    FOR_EACH (stmt, block)
        if ((*stmt)->kind == IR_DECLARE)
            copies_declare(tiles, out, (*stmt)->variable);
    IrBlock run = {0};
    unsigned run_varies = 0;
    FOR_EACH (next, block) {
        IrStmt *stmt = *next;
        if (stmt->kind == IR_DECLARE)
            continue;
        bool is_uniform = variance_is_uniform(&tiles->variance, stmt);
        unsigned varies =
            is_uniform ? 0 : variance_of_stmt(&tiles->variance, stmt) & ~(unsigned)UNSURE;
        if (run.count && (is_uniform || varies != run_varies)) {
            emit_run(tiles, out, run_varies, run);
            run = (IrBlock){0};
        }
        if (is_uniform && tiles->tiling->block[AXIS_X] && stmt == tiles->tiling->staged_loop->stmt)
            blocks_emit(tiles, out);
        else if (is_uniform)
            emit_uniform(tiles, out, stmt);
        else
            LIST_PUSH(run, stmt);
        run_varies = varies;
    }
    if (run.count)
        emit_run(tiles, out, run_varies, run);
}
