/* Unroll-and-jam. An inner loop that runs alike in several iterations of the flat loop is run once
 * for them all, with its statements repeated for each lane. The vendor's compiler then loads once
 * what the lanes have in common: a matrix product does 32 multiplications for 12 loads. */
#include "kernel/flat.h"
#include "kernel/predicate.h"

#include "base/arena.h"

/* What a variable depends on. */
enum {
    ON_COLUMN = 1 << 0,
    ON_ROW = 1 << 1,
    ON_LANE = ON_COLUMN | ON_ROW,
    ON_VALIDITY = 1 << 2, /* It means nothing in a lane that is not valid. */
};

enum { SHORT_LOOP = 40, ROUNDS_AT_ONCE = 4 };

struct Jam {
    Expansion *expansion;
    IrBlock body;
    Table dependences; /* From a variable to a set of the above. */
    bool changed;
    /* Of the jammed loops: */
    unsigned shared_along; /* The axes along which some load stays the same. */
    size_t size;
    bool is_wide; /* They load 8-byte values. */
};

static unsigned dependence_of(const Jam *jam, const IrVariable *variable)
{
    const unsigned *found = table_get(&jam->dependences, variable);
    return found ? *found : 0;
}

static void add_dependence(Jam *jam, const IrVariable *variable, unsigned more)
{
    more |= dependence_of(jam, variable);
    if (more != dependence_of(jam, variable)) {
        table_put(&jam->dependences, variable, arena_copy(&more, sizeof more));
        jam->changed = true;
    }
}

static unsigned usage_dependence(const Jam *jam, const Usage *usage)
{
    unsigned on = usage->is_impure || usage->writes_memory ? ON_LANE | ON_VALIDITY : 0;
    FOR_EACH (variable, usage->reads)
        on |= dependence_of(jam, *variable);
    FOR_EACH (variable, usage->writes)
        on |= dependence_of(jam, *variable);
    return on;
}

static unsigned expr_dependence(const Jam *jam, IrExpr *expr)
{
    Usage usage = usage_of_expr(expr);
    return usage_dependence(jam, &usage);
}

static bool is_loop(const IrStmt *stmt, const void *unused)
{
    (void)unused;
    return stmt->kind == IR_LOOP;
}

static bool is_straight(IrBlock block)
{
    FOR_EACH (stmt, block)
        if ((*stmt)->kind == IR_LABEL || (*stmt)->kind == IR_CASE ||
            predicate_is_left_early(block_of(*stmt)))
            return false;
    return true;
}

/* Whether the lanes go through the statement together. */
static bool is_jammed(const Jam *jam, IrStmt *stmt)
{
    return (stmt->kind == IR_LOOP || stmt->kind == IR_IF || stmt->kind == IR_BLOCK) &&
           ir_any_stmt(block_of(stmt), is_loop, NULL) && !expr_dependence(jam, stmt->value) &&
           is_straight(stmt->body) && is_straight(stmt->other);
}

static void find_dependences(Jam *jam, IrBlock block)
{
    FOR_EACH (stmt, block) {
        if (is_jammed(jam, *stmt)) {
            find_dependences(jam, (*stmt)->body);
            find_dependences(jam, (*stmt)->other);
            continue;
        }
        Usage usage = usage_of_stmt(*stmt);
        unsigned on = usage_dependence(jam, &usage);
        FOR_EACH (variable, usage.writes)
            add_dependence(jam, *variable, on);
    }
}

/* Deciding ------------------------------------------------------------------------------------- */

static void note_load(IrExpr **slot, void *context)
{
    Jam *jam = context;
    if (!place_base(*slot) || (*slot)->type->kind == IR_ARRAY)
        return;
    jam->shared_along |= ~expr_dependence(jam, *slot) & ON_LANE;
    jam->is_wide |= (*slot)->type->size > 4;
}

static void measure(Jam *jam, IrBlock block, bool in_loop)
{
    FOR_EACH (stmt, block) {
        if (is_jammed(jam, *stmt)) {
            measure(jam, (*stmt)->body, in_loop || (*stmt)->kind == IR_LOOP);
            measure(jam, (*stmt)->other, in_loop && (*stmt)->kind != IR_LOOP);
        } else if (in_loop) {
            ir_walk_exprs(block_of(*stmt), note_load, jam);
            jam->size += (*stmt)->kind == IR_DECLARE ? 0 : block_size(block_of(*stmt));
        }
    }
}

/* As many lanes as are likely to stay in registers. */
static bool choose_tile(const Jam *jam, bool has_rows, unsigned tile[2])
{
    unsigned lanes = jam->size <= SHORT_LOOP ? 32 : jam->size <= 100 ? 8 : jam->size <= 250 ? 4 : 1;
    lanes = jam->is_wide && lanes > 16 ? 16 : lanes;
    unsigned along = jam->shared_along & (has_rows ? ON_LANE : ON_COLUMN);
    if (along == ON_LANE) {
        tile[0] = lanes >= 16 ? 4 : lanes > 1 ? 2 : 1;
        tile[1] = lanes / tile[0];
    } else if (along) {
        tile[along == ON_ROW] = lanes < 4 ? lanes : 4;
    }
    return tile[0] * tile[1] > 1 && block_size(jam->body) * tile[0] * tile[1] < 8000;
}

static bool calls_loop(const IrStmt *stmt, const void *expansion)
{
    return stmt->kind == IR_EFFECT ||
           (stmt->kind == IR_CALL &&
            (reach_of_function(&((Expansion *)expansion)->reach, stmt->call.function) &
             REACH_LOOP));
}

/* Returns false if the body reaches a variable from outside by its address. */
static bool seed_dependences(Jam *jam, const Flat *flat)
{
    IrVariableList loops = flat->share->construct->variables;
    add_dependence(jam, LIST_LAST(loops), ON_COLUMN);
    if (loops.count > 1)
        add_dependence(jam, loops.items[loops.count - 2], ON_ROW);
    Usage usage = usage_of_block(jam->body), before = usage_of_block(flat->before);
    Table declared = declared_variables(jam->body);
    FOR_EACH (variable, usage.reads) {
        if (!table_get(&usage.addressed, *variable))
            continue;
        if (!table_get(&declared, *variable))
            return false;
        add_dependence(jam, *variable, ON_LANE | ON_VALIDITY);
    }
    FOR_EACH (variable, usage.writes)
        if (!table_get(&declared, *variable) && (*variable)->type->kind == IR_ARRAY)
            return false;
    return !before.addressed.entries && !before.is_impure;
}

Jam *jam_plan(Expansion *expansion, const Flat *flat, unsigned tile[2])
{
    IrBlock *body = &flat->share->body;
    inline_small_calls(expansion->unit, body);
    if (flat->after.count || flat->last.count || !is_straight(*body) ||
        ir_any_stmt(*body, calls_loop, expansion))
        return NULL;
    promote_accumulators(expansion, flat, body);

    Jam *jam = NEW(Jam, expansion, *body, .changed = true);
    if (!seed_dependences(jam, flat))
        return NULL;
    while (jam->changed) {
        jam->changed = false;
        find_dependences(jam, jam->body);
    }
    measure(jam, jam->body, false);
    return choose_tile(jam, flat->share->construct->variables.count > 1, tile) ? jam : NULL;
}

/* Writing -------------------------------------------------------------------------------------- */

static void emit_for_lanes(const Jam *jam, const IrBuilder *out, IrStmt *stmt, LaneList lanes)
{
    Usage usage = usage_of_stmt(stmt);
    bool declares = stmt->kind == IR_DECLARE;
    unsigned on =
        declares ? dependence_of(jam, stmt->variable) & ON_LANE : usage_dependence(jam, &usage);
    if (!on) {
        LIST_PUSH(*out->block, stmt);
        return;
    }
    FOR_EACH (lane, lanes) {
        IrBlock copy = ir_copy_block(block_of(stmt), &lane->variables);
        QUOTE(out, on & ON_VALIDITY ? "if ($1) $2" : "$2", lane->is_valid, &copy);
    }
}

static void emit_block(const Jam *jam, const IrBuilder *out, IrBlock block, LaneList lanes)
{
    FOR_EACH (stmt, block) {
        if (!is_jammed(jam, *stmt)) {
            emit_for_lanes(jam, out, *stmt, lanes);
            continue;
        }
        IrStmt *jammed = ir_emit(out, (*stmt)->kind);
        *jammed = **stmt;
        jammed->body = jammed->other = (IrBlock){0};
        if (jammed->kind == IR_LOOP && !ir_any_stmt((*stmt)->body, is_loop, NULL) &&
            jam->size <= SHORT_LOOP)
            jammed->loop.unroll = ROUNDS_AT_ONCE;
        IrBuilder body = ir_into(out, &jammed->body), other = ir_into(out, &jammed->other);
        emit_block(jam, &body, (*stmt)->body, lanes);
        emit_block(jam, &other, (*stmt)->other, lanes);
    }
}

void jam_emit(Jam *jam, const IrBuilder *out, LaneList lanes)
{
    /* Each lane stands for a thread, with its own copy of the private variables. */
    Usage usage = usage_of_block(jam->body);
    Table declared = declared_variables(jam->body);
    FOR_EACH (variable, usage.writes)
        if (!table_get(&declared, *variable) && dependence_of(jam, *variable))
            FOR_EACH (lane, lanes)
                table_put(&lane->variables, *variable,
                          ir_define(out, (*variable)->name, ir_variable(*variable)));
    emit_block(jam, out, jam->body, lanes);
}
