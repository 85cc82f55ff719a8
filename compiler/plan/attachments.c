/* A data construct that maps `s.p[0:n]` but not `s` attaches nothing, and a region that then maps
 * `s` would get a copy that points at the host. So the region also maps `s.p[:0]`, which moves no
 * data and, if `s` is new to the device, attaches the pointer to whatever is present. */
#include "plan/attachments.h"

#include "ast/walk.h"
#include "base/arena.h"
#include "openmp/declare.h"
#include "openmp/item.h"
#include "openmp/mapper.h"
#include "openmp/sharing.h"
#include "plan/maps.h"

/* A key that is the same for items in one variable, or behind one pointer. */
static const char *place_of(const Item *item)
{
    const char *pointer = item->base_pointer.text;
    return intern(arena_format("%p %s", (void *)item->variable, pointer ? pointer : ""));
}

/* The record whose member points at the section, or NULL. */
static const Expr *record_of(const Map *map)
{
    if (!map->item.base_pointer.expr || map->item.sections.count == 0 || map->iterators.count > 0)
        return NULL;
    return item_of(map->item.base_pointer, map->item.at).container.expr;
}

static bool strike_if_other_name(Walker *walker, Expr *expr)
{
    const Decl **variable = walker->context;
    if (expr->kind == EXPR_NAME && expr->decl != *variable)
        *variable = NULL;
    return *variable != NULL;
}

/* `s.parts[j].p` means something else, or nothing, away from its construct. */
static bool holds_anywhere(const Item *section)
{
    const Decl *variable = section->variable;
    walk_expr(&(Walker){.expr = strike_if_other_name, .context = &variable},
              section->base_pointer.expr);
    return variable != NULL;
}

Attachments attachments_find(const Plan *plan)
{
    Attachments attachments = {.plan = plan};
    FOR_EACH (construct, plan->data_constructs) {
        FOR_EACH (map, (*construct)->maps) {
            const char *place = place_of(&map->item);
            const Expr *record = record_of(map);
            bool is_new = !table_get(&attachments.mapped_places, place);
            table_put(&attachments.mapped_places, place, place);
            if (!is_new || !record || record->kind != EXPR_NAME || !holds_anywhere(&map->item))
                continue;
            ItemList *sections = table_get(&attachments.by_variable, record->decl);
            if (!sections)
                sections = arena_alloc(sizeof *sections);
            LIST_PUSH(*sections, map->item);
            table_put(&attachments.by_variable, record->decl, sections);
        }
    }
    return attachments;
}

/* Whether the region says how the record gets to the device, or has a rule for it. */
static bool has_own_rule(const Directive *target, const Item *pointer)
{
    static const ClauseKind clauses[] = {CLAUSE_PRIVATE, CLAUSE_FIRSTPRIVATE, CLAUSE_IS_DEVICE_PTR,
                                         CLAUSE_HAS_DEVICE_ADDR};
    for (size_t i = 0; i < COUNT_OF(clauses); i++)
        if (directive_item(target, clauses[i], pointer->variable))
            return true;
    return sharing_on_target(target, pointer->variable) != KEYWORD_DEFAULT ||
           declare_target_of(pointer->variable).kind != DECLARE_TARGET_NONE;
}

static void attach(const Attachments *attachments, DeviceConstruct *region, const Item *section)
{
    Location at = region->directive->at;
    Item pointer = item_of(section->base_pointer, at);
    /* Where only the members that the region names are present, the pointer would find no room. */
    bool may_be_present = table_get(&attachments->mapped_places, place_of(&pointer)) != NULL;
    const Directive *target = region->directive;
    if ((may_be_present && has_own_rule(target, &pointer)) ||
        (!pointer.base_pointer.expr &&
         mapper_find(&target->pragma, NULL, pointer.container.expr->type)))
        return;
    FOR_EACH (map, region->maps) {
        const char *place = place_of(&map->item);
        if (place == place_of(section) ||
            (may_be_present && place == place_of(&pointer) && map->item.container.expr))
            return;
    }
    maps_add_attachment(region, &pointer);
}

void attachments_add(const Attachments *attachments, DeviceConstruct *region, const Uses *uses)
{
    FOR_EACH (use, uses->variables) {
        const ItemList *sections = table_get(&attachments->by_variable, (*use)->variable);
        if (sections)
            FOR_EACH (section, *sections)
                attach(attachments, region, section);
    }
    /* `q->p` or `s.parts[j].p` is safe to read again only inside the construct that has just read
     * it. */
    for (const Directive *outer = region->directive;
         (outer = directive_enclosing(outer, ON(TARGET_DATA)));) {
        FOR_EACH (map, plan_construct_of(attachments->plan, outer)->maps) {
            const Expr *record = record_of(map);
            if (record &&
                expr_named_decl(record->kind == EXPR_UNARY ? record->unary.operand : record) &&
                table_get(&uses->by_variable, map->item.variable))
                attach(attachments, region, &map->item);
        }
    }
}
