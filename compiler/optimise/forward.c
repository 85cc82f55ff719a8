/* A variable that only ever has one value gives way to it, if that is a constant, the address of a
 * variable, or another such variable:
 *
 *     p = &x; n = 2; *p = a[n];      ->      x = a[2];
 */
#include "optimise/optimise.h"

#include "ir/simplify.h"
#include "ir/usage.h"

typedef struct {
    Table stores;    /* From a variable to its one assignment, or to itself if it has several. */
    Table addressed; /* Variables. */
    Table regions;   /* From a variable in scope to the construct that declares it. */
    Table settled;   /* Those whose one assignment the walk has passed. */
    Table values;    /* From a variable to what stands for it. */
    Table labels;
    bool jumps_back;
    const void *region;
    const IrExpr *target; /* Of the present statement. */
    bool has_changed;
} Forwarding;

static bool note_store(IrStmt *stmt, void *context)
{
    Forwarding *forwarding = context;
    Table *stores = &forwarding->stores;
    if (stmt->kind == IR_LABEL)
        table_put(&forwarding->labels, stmt->label, stmt);
    forwarding->jumps_back |= stmt->kind == IR_GOTO && table_get(&forwarding->labels, stmt->label);
    if (stmt->kind == IR_CONSTRUCT && stmt->construct->kind == IR_REDUCE &&
        ir_root_variable(stmt->value))
        table_put(stores, ir_root_variable(stmt->value), ir_root_variable(stmt->value));
    IrVariable *variable = stmt->target ? ir_root_variable(stmt->target) : NULL;
    if (variable)
        table_put(stores, variable, table_get(stores, variable) ? (void *)variable : stmt);
    return true;
}

/* The variable that a place lies in, if it is the same place whenever it is named. */
static IrVariable *fixed_root(const IrExpr *place)
{
    while (place->kind == IR_MEMBER ||
           (place->kind == IR_ELEMENT && place->operands.items[0]->type->kind == IR_ARRAY &&
            place->operands.items[1]->kind == IR_INTEGER_CONSTANT))
        place = place->operands.items[0];
    return place->kind == IR_VARIABLE ? place->variable : NULL;
}

/* The variable that must be in scope where the value is to stand, or NULL for a constant. */
static IrVariable *source_of(const IrExpr *value)
{
    return fixed_root(value->kind == IR_ADDRESS ? value->operands.items[0] : value);
}

static void forward_expr(IrExpr **slot, void *context)
{
    Forwarding *forwarding = context;
    IrExpr *expr = *slot, *first = expr->operands.count ? expr->operands.items[0] : NULL;
    IrExpr *value = expr->kind == IR_VARIABLE && expr != forwarding->target
                        ? table_get(&forwarding->values, expr->variable)
                        : NULL;
    if (value && (!source_of(value) || table_get(&forwarding->regions, source_of(value))))
        *slot = ir_copy_expr(value);
    else if (expr->kind == IR_DEREFERENCE && first->kind == IR_ADDRESS && !expr->is_volatile)
        *slot = first->operands.items[0];
    else if (expr->kind == IR_ELEMENT && first->kind == IR_ADDRESS && !expr->is_volatile)
        *slot = ir_is_constant(expr->operands.items[1], 0)
                    ? first->operands.items[0]
                    : ir_element(first, expr->operands.items[1]);
    else if (expr->kind == IR_ADDRESS && first->kind == IR_DEREFERENCE)
        *slot = first->operands.items[0];
    else if (expr->kind == IR_CAST && expr->type->kind == IR_POINTER && first->kind == IR_CAST &&
             first->operands.items[0]->type->kind == IR_POINTER && first->type->kind == IR_POINTER)
        *slot = ir_cast(expr->type, first->operands.items[0]);
    forwarding->has_changed |= value && *slot != expr;
    simplify_expr(slot, NULL);
}

/* Whether the variable has had the only value that it will have, on its own thread or before any.
 */
static bool is_settled(const Forwarding *forwarding, const IrVariable *variable)
{
    return !table_get(&forwarding->addressed, variable) &&
           (!table_get(&forwarding->stores, variable) || table_get(&forwarding->settled, variable));
}

/* Inside a construct a name may mean each thread's own copy, so the store must be in the construct
 * that declares it. A copy must also be made anew in each round of any loop. */
static void note_value(Forwarding *forwarding, const IrStmt *stmt, const Table *own)
{
    IrVariable *variable = stmt->target->kind == IR_VARIABLE ? stmt->target->variable : NULL;
    const IrExpr *value = stmt->value;
    if (!variable || stmt->is_setup || stmt->target->is_volatile ||
        table_get(&forwarding->stores, variable) != stmt ||
        table_get(&forwarding->addressed, variable) ||
        table_get(&forwarding->regions, variable) != forwarding->region)
        return;
    table_put(&forwarding->settled, variable, variable);
    bool is_copy = value->kind == IR_VARIABLE && ir_is_scalar(value->type) && !value->is_volatile &&
                   !forwarding->jumps_back && table_get(own, variable) &&
                   is_settled(forwarding, value->variable);
    if (is_copy || value->kind == IR_INTEGER_CONSTANT ||
        (value->kind == IR_ADDRESS && source_of(value)))
        table_put(&forwarding->values, variable, value);
}

static void forward_block(Forwarding *forwarding, IrBlock block)
{
    Table declared = {0};
    FOR_EACH (next, block) {
        IrStmt *stmt = *next;
        const void *outer = forwarding->region;
        forwarding->target = stmt->target;
        ir_walk_own_exprs(stmt, forward_expr, forwarding);
        if (stmt->kind == IR_DECLARE) {
            table_put(&forwarding->regions, stmt->variable, outer);
            table_put(&declared, stmt->variable, stmt);
        } else if (stmt->kind == IR_ASSIGN) {
            note_value(forwarding, stmt, &declared);
        }
        IrVariableList own = {0};
        if (stmt->kind == IR_CONSTRUCT) {
            forwarding->region = stmt;
            own = stmt->construct->variables;
        }
        FOR_EACH (variable, own)
            table_put(&forwarding->regions, *variable, stmt);
        forward_block(forwarding, stmt->body);
        forward_block(forwarding, stmt->other);
        FOR_EACH (variable, own)
            table_put(&forwarding->regions, *variable, NULL);
        forwarding->region = outer;
    }
    FOR_EACH (stmt, block)
        if ((*stmt)->kind == IR_DECLARE)
            table_put(&forwarding->regions, (*stmt)->variable, NULL);
}

bool forward_values(IrFunction *function)
{
    Forwarding forwarding = {.addressed = usage_of_block(function->body).addressed,
                             .region = function};
    ir_walk_block(function->body, note_store, &forwarding);
    FOR_EACH (parameter, function->parameters) {
        table_put(&forwarding.regions, *parameter, function);
        if (table_get(&forwarding.stores, *parameter))
            table_put(&forwarding.stores, *parameter, *parameter);
    }
    forward_block(&forwarding, function->body);
    simplify_dead_variables(&function->body);
    return forwarding.has_changed;
}
