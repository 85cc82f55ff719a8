/* The sine and the cosine of one angle are computed together, as most of the work is to reduce the
 * angle. A host compiler does the same; those of GPUs do not. Calls are paired within a run of
 * assignments that leaves their angle alone. */
#include "optimise/optimise.h"

#include "base/arena.h"

/* Bounds the search, which compares each call with the open angles. */
enum { MOST_OPEN = 16 };

typedef struct {
    IrExpr *angle;
    LIST(IrExpr **) sines, cosines;
} Calls;

typedef LIST(Calls *) CallsList;

typedef struct {
    Table addressed;
    Table first_used; /* From an IrStmt to the CallsList of the angles that it is first to use. */
    CallsList open;   /* The angles that still have the value of their first use. */
} Pairing;

static bool is_volatile(const IrExpr *expr, const void *unused)
{
    (void)unused;
    return expr->is_volatile;
}

/* A variable that only an assignment to its name can change. */
static bool is_private_scalar(const Pairing *pairing, const IrExpr *place)
{
    return place->kind == IR_VARIABLE && ir_is_scalar(place->type) &&
           !place->variable->in_team_memory && !table_get(&pairing->addressed, place->variable);
}

static bool is_memory(const IrExpr *expr, const void *pairing)
{
    return ir_is_place(expr) && !is_private_scalar(pairing, expr);
}

static Calls *calls_on(Pairing *pairing, IrStmt *stmt, IrExpr *angle)
{
    FOR_EACH (calls, pairing->open)
        if (ir_same_expr((*calls)->angle, angle))
            return *calls;
    Calls *calls = NEW(Calls, .angle = angle);
    if (pairing->open.count < MOST_OPEN)
        LIST_PUSH(pairing->open, calls);
    if (!table_get(&pairing->first_used, stmt))
        table_put(&pairing->first_used, stmt, NEW(CallsList, 0));
    LIST_PUSH(*(CallsList *)table_get(&pairing->first_used, stmt), calls);
    return calls;
}

/* Leaves out operands that may not be evaluated, and calls inside an angle. */
static void find_calls(Pairing *pairing, IrStmt *stmt, IrExpr **slot)
{
    IrExpr *expr = *slot;
    IrBuiltin builtin = expr->kind == IR_PURE_CALL ? expr->builtin : IR_BUILTIN_COUNT;
    bool is_sine = builtin == IR_BUILTIN_sin || builtin == IR_BUILTIN_sinf;
    bool is_cosine = builtin == IR_BUILTIN_cos || builtin == IR_BUILTIN_cosf;
    if ((is_sine || is_cosine) && !ir_any_expr(expr, is_volatile, NULL)) {
        Calls *calls = calls_on(pairing, stmt, expr->operands.items[0]);
        if (is_sine)
            LIST_PUSH(calls->sines, slot);
        else
            LIST_PUSH(calls->cosines, slot);
        return;
    }
    bool is_lazy = expr->kind == IR_SELECT ||
                   (expr->kind == IR_BINARY && (expr->op == IR_AND || expr->op == IR_OR));
    for (size_t i = 0; i < (is_lazy ? 1 : expr->operands.count); i++)
        find_calls(pairing, stmt, &expr->operands.items[i]);
}

static bool changes(const Pairing *pairing, const IrStmt *stmt, IrExpr *angle)
{
    if (stmt->kind != IR_ASSIGN)
        return stmt->kind != IR_DECLARE;
    return is_private_scalar(pairing, stmt->target) ? ir_mentions(angle, stmt->target->variable)
                                                    : ir_any_expr(angle, is_memory, pairing);
}

static void search_block(Pairing *pairing, IrBlock block)
{
    pairing->open.count = 0;
    FOR_EACH (stmt, block) {
        if ((*stmt)->value && (*stmt)->kind != IR_LOOP)
            find_calls(pairing, *stmt, &(*stmt)->value);
        FOR_EACH (argument, (*stmt)->arguments)
            find_calls(pairing, *stmt, argument);
        size_t kept = 0;
        FOR_EACH (calls, pairing->open)
            if (!changes(pairing, *stmt, (*calls)->angle))
                pairing->open.items[kept++] = *calls;
        pairing->open.count = kept;
    }
}

static bool search_stmt(IrStmt *stmt, void *pairing)
{
    search_block(pairing, stmt->body);
    search_block(pairing, stmt->other);
    return true;
}

static void emit_pair(const IrBuilder *out, const Calls *calls)
{
    IrType *type = calls->angle->type;
    IrVariable *sine = ir_declare(out, "sine", type), *cosine = ir_declare(out, "cosine", type);
    QUOTE(out, type->size == 4 ? "$1 = ompicc_sincosf($2, &$3);" : "$1 = ompicc_sincos($2, &$3);",
          sine, calls->angle, cosine);
    FOR_EACH (slot, calls->sines)
        **slot = ir_variable(sine);
    FOR_EACH (slot, calls->cosines)
        **slot = ir_variable(cosine);
}

static bool pair_before(const IrBuilder *out, IrStmt *stmt, void *first_used)
{
    const CallsList *list = table_get(first_used, stmt);
    for (size_t i = 0; list && i < list->count; i++)
        if (list->items[i]->sines.count && list->items[i]->cosines.count)
            emit_pair(out, list->items[i]);
    return false;
}

void angles_pair(Program *program)
{
    FOR_EACH (function, program->unit.functions) {
        Pairing pairing = {.addressed = variables_addressed(*function)};
        search_block(&pairing, (*function)->body);
        ir_walk_block((*function)->body, search_stmt, &pairing);
        ir_rewrite_block(&program->unit, &(*function)->body, pair_before, &pairing.first_used);
    }
}
