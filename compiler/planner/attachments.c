/* A data construct that maps `s.p[0:n]` but not `s` attaches nothing, and a region that then maps
 * `s`, or a copy of it, would get a pointer to the host. So the region also maps `s.p[:0]`, which
 * moves no data and, if the pointer is new to the device, attaches it to whatever is present. */
#include "planner/attachments.h"

#include "ast/walk.h"
#include "openmp/item.h"
#include "openmp/sharing.h"
#include "planner/maps.h"

static bool is_attached(const DeviceConstruct *region, const Expr *pointer)
{
    FOR_EACH (map, region->maps)
        if (expr_same(map->item.base_pointer.expr, pointer))
            return true;
    return false;
}

/* Whether the region says how the variable gets to the device. */
static bool has_own_rule(const Directive *target, const Decl *variable)
{
    static const ClauseKind clauses[] = {CLAUSE_PRIVATE, CLAUSE_FIRSTPRIVATE, CLAUSE_IS_DEVICE_PTR,
                                         CLAUSE_HAS_DEVICE_ADDR};
    for (size_t i = 0; i < COUNT_OF(clauses); i++)
        if (directive_item(target, clauses[i], variable))
            return true;
    return sharing_on_target(target, variable) != KEYWORD_DEFAULT;
}

typedef struct {
    const Decl *pointer;
    bool is_found;
} Indexing;

static bool note_index(Walker *walker, Expr *expr)
{
    Indexing *indexing = walker->context;
    indexing->is_found |=
        expr->kind == EXPR_INDEX && expr_named_decl(expr->index.base) == indexing->pointer;
    return true;
}

/* A region that names elements of `q` has said which it wants, and `*q` may lie in another block.
 */
static bool maps_elements(const DeviceConstruct *region, const Decl *pointer)
{
    Indexing indexing = {pointer, false};
    FOR_EACH (map, region->maps) {
        indexing.is_found |=
            map->item.sections.count && expr_named_decl(map->item.base.expr) == pointer;
        walk_expr(&(Walker){.expr = note_index, .context = &indexing}, map->item.base.expr);
    }
    return indexing.is_found;
}

/* `q->p` is safe to read again only inside the construct that has just read it. */
void attachments_add_enclosing(const Decisions *decisions, DeviceConstruct *region,
                               const Uses *uses)
{
    const Directive *target = region->directive;
    for (const Directive *outer = target; (outer = directive_enclosing(outer, ON(TARGET_DATA)));) {
        FOR_EACH (map, decisions_construct_of(decisions, outer)->maps) {
            const Expr *pointer = map->item.base_pointer.expr;
            if (!pointer || pointer->kind != EXPR_MEMBER || map->is_implicit)
                continue;
            const Expr *record = item_outermost_record(pointer);
            const Decl *variable =
                record->kind == EXPR_UNARY ? expr_named_decl(record->unary.operand) : NULL;
            if (!variable || !table_get(&uses->by_variable, variable) ||
                has_own_rule(target, variable) || is_attached(region, pointer) ||
                maps_elements(region, variable))
                continue;
            Item item = item_of(map->item.base_pointer, target->at);
            maps_add_attachment(region, &item);
            LIST_LAST(region->maps).is_inferred = true;
        }
    }
}

static void follow(DeviceConstruct *region, Expr *value)
{
    if (!value || value->type->kind != TYPE_POINTER)
        return;
    const Expr *place = item_pointer_origin(value), *record = item_outermost_record(place);
    if (place->kind != EXPR_MEMBER || place->type->kind != TYPE_POINTER ||
        place->type->base->kind == TYPE_FUNCTION || record->kind != EXPR_NAME)
        return;
    const Capture *capture = decisions_capture_of(region, record->decl);
    if (!capture || capture->kind != CAPTURE_MAPPED || is_attached(region, place))
        return;
    Item whole = item_of_variable(record->decl, region->directive->at);
    Item pointer = item_of_path(&whole, place);
    /* Other members may be all that is present. */
    LIST_PUSH(region->maps,
              (Map){.item = pointer, .type = KEYWORD_TO, .is_implicit = true, .is_inferred = true});
    maps_add_attachment(region, &pointer);
    LIST_LAST(region->maps).is_inferred = true;
}

/* A pointer that is only compared or stored keeps the host's value, as OpenMP says. */
static bool follow_operands(Walker *walker, Expr *expr)
{
    follow(walker->context, expr_dereferenced_pointer(expr));
    if (expr->kind == EXPR_CALL)
        FOR_EACH (argument, expr->call.arguments)
            follow(walker->context, *argument);
    return true;
}

static void follow_initial_value(Walker *walker, Decl *decl)
{
    if (decl->initializer && decl->type->kind == TYPE_POINTER)
        FOR_EACH (store, decl->initializer->items)
            follow(walker->context, store->value);
}

void attachments_add_followed(DeviceConstruct *region)
{
    walk_stmt(&(Walker){.expr = follow_operands, .decl = follow_initial_value, .context = region},
              region->stmt);
}
