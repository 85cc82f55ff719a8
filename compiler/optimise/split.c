/* A local struct or short array whose address is never taken, and whose parts are only named by
 * constants, becomes a variable for each part:
 *
 *     V v; v = w; v.x = 0;      ->      v_x = w.x; v_y = w.y; v_x = 0;
 */
#include "optimise/optimise.h"

#include "base/arena.h"
#include "ir/usage.h"

enum { LONGEST_SPLIT_ARRAY = 16 };

static size_t part_count(const IrType *type)
{
    if (type->kind == IR_ARRAY)
        return type->array.length <= LONGEST_SPLIT_ARRAY ? type->array.length : 0;
    return type->kind == IR_RECORD && !type->record.is_union ? type->record.fields.count : 0;
}

static IrExpr *part_of(const IrExpr *whole, size_t index)
{
    return whole->type->kind == IR_ARRAY ? ir_element(ir_copy_expr(whole), ir_int((int)index))
                                         : ir_member(ir_copy_expr(whole), index);
}

/* Arrays cannot be assigned whole, so each that it holds must be short. */
static bool can_copy_parts(const IrType *type)
{
    if (type->kind == IR_ARRAY)
        return part_count(type) && can_copy_parts(type->array.element);
    for (size_t i = 0; i < part_count(type); i++)
        if (!can_copy_parts(type->record.fields.items[i].type))
            return false;
    return true;
}

static bool note_aggregate(IrStmt *stmt, void *candidates)
{
    if (stmt->kind == IR_DECLARE && part_count(stmt->variable->type) && !stmt->is_setup &&
        !stmt->variable->in_team_memory)
        table_put(candidates, stmt->variable, arena_alloc(sizeof(IrVariableList)));
    return true;
}

static bool selects_part(const IrExpr *expr)
{
    const IrExpr *whole = expr->operands.count ? expr->operands.items[0] : NULL;
    return whole && whole->kind == IR_VARIABLE && !expr->is_volatile &&
           (expr->kind == IR_MEMBER ||
            (expr->kind == IR_ELEMENT && expr->operands.items[1]->kind == IR_INTEGER_CONSTANT &&
             expr->operands.items[1]->integer < part_count(whole->type)));
}

static void rule_out(Table *candidates, const IrExpr *expr)
{
    if (expr && expr->kind == IR_VARIABLE)
        table_put(candidates, expr->variable, NULL);
    else if (expr && expr->kind == IR_ADDRESS && ir_root_variable(expr->operands.items[0]))
        table_put(candidates, ir_root_variable(expr->operands.items[0]), NULL);
    for (size_t i = expr && selects_part(expr); expr && i < expr->operands.count; i++)
        rule_out(candidates, expr->operands.items[i]);
}

static bool is_whole_copy(const IrStmt *stmt)
{
    return (stmt->kind == IR_ZERO || (stmt->kind == IR_ASSIGN && !stmt->value->is_volatile)) &&
           !stmt->target->is_volatile && part_count(stmt->target->type) &&
           can_copy_parts(stmt->target->type);
}

static void note_load(IrExpr **slot, void *loads)
{
    *(bool *)loads |= ir_is_place(*slot) && !ir_root_variable(*slot) && ir_is_scalar((*slot)->type);
}

/* One part's store must not change where the next one goes, or comes from. */
static bool has_fixed_places(IrStmt *stmt)
{
    bool loads = false;
    IrVariable *target = ir_root_variable(stmt->target);
    if (!target)
        ir_walk_expr(&stmt->target, note_load, &loads);
    return !loads && !(target && stmt->value && ir_mentions(stmt->value, target));
}

static bool rule_out_uses(IrStmt *stmt, void *candidates)
{
    bool copies = is_whole_copy(stmt) && has_fixed_places(stmt);
    IrExpr *own[] = {stmt->target, stmt->value};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (own[i] && !(copies && own[i]->kind == IR_VARIABLE))
            rule_out(candidates, own[i]);
    FOR_EACH (argument, stmt->arguments)
        rule_out(candidates, *argument);
    return true;
}

static void use_part(IrExpr **slot, void *candidates)
{
    const IrExpr *expr = *slot;
    const IrVariableList *parts =
        selects_part(expr) ? table_get(candidates, expr->operands.items[0]->variable) : NULL;
    if (parts)
        *slot = ir_variable(
            parts->items[expr->kind == IR_MEMBER ? expr->field : expr->operands.items[1]->integer]);
}

static void copy_parts(const IrBuilder *out, const IrExpr *target, const IrExpr *source)
{
    for (size_t i = 0; i < part_count(target->type); i++) {
        IrExpr *part = part_of(target, i), *value = source ? part_of(source, i) : NULL;
        if (part->type->kind == IR_ARRAY)
            copy_parts(out, part, value);
        else if (value || ir_is_scalar(part->type))
            ir_assign(out, part, value ? value : ir_cast(part->type, ir_int(0)));
        else
            ir_emit(out, IR_ZERO)->target = part;
    }
}

static bool is_candidate(const Table *candidates, const IrExpr *expr)
{
    return expr && expr->kind == IR_VARIABLE && table_get(candidates, expr->variable);
}

static bool split_stmt(const IrBuilder *out, IrStmt *stmt, void *candidates)
{
    IrVariableList *parts = stmt->kind == IR_DECLARE ? table_get(candidates, stmt->variable) : NULL;
    for (size_t i = 0; parts && i < part_count(stmt->variable->type); i++) {
        const IrType *type = stmt->variable->type;
        const char *name = type->kind == IR_ARRAY ? arena_format("%s_%zu", stmt->variable->name, i)
                                                  : arena_format("%s_%s", stmt->variable->name,
                                                                 type->record.fields.items[i].name);
        LIST_PUSH(*parts, ir_declare(out, name, part_of(ir_variable(stmt->variable), i)->type));
    }
    bool copies = is_candidate(candidates, stmt->target) || is_candidate(candidates, stmt->value);
    if (copies)
        copy_parts(out, stmt->target, stmt->value);
    return parts || copies;
}

bool split_aggregates(IrUnit *unit, IrFunction *function)
{
    Table candidates = {0};
    ir_walk_block(function->body, note_aggregate, &candidates);
    ir_walk_block(function->body, rule_out_uses, &candidates);
    size_t before = block_size(function->body);
    ir_rewrite_block(unit, &function->body, split_stmt, &candidates);
    ir_walk_exprs(function->body, use_part, &candidates);
    return block_size(function->body) != before;
}
