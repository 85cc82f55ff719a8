/* In OpenMP, `map(s.a)` leaves the other members of `s` out of reach, and so does an implicit map
 * of `s` while only `s.a` is present. A kernel that used `s.b` would read what nothing has set, and
 * its stores would be lost. So each member that such a region names is mapped implicitly. */
#include "planner/members.h"

#include "ast/walk.h"
#include "openmp/item.h"
#include "planner/maps.h"

static Table records_mapped_by_members;

void members_note(const DeviceConstruct *data)
{
    FOR_EACH (map, data->maps) {
        const Expr *container = map->item.container.expr;
        if (container)
            table_put(&records_mapped_by_members, container->type->record, container);
    }
}

static bool is_taken_whole(const DeviceConstruct *region, const Expr *record)
{
    FOR_EACH (map, region->maps)
        if (!map->item.sections.count && expr_same(map->item.base.expr, record) &&
            (map->mapper || !map->is_implicit))
            return true;
    return false;
}

/* The three ways in which a record may be there only in part. Each fills in the record's item. */

static bool has_named_member(const DeviceConstruct *region, Expr *record, Map *rest)
{
    FOR_EACH (map, region->maps) {
        if (!map->is_implicit && expr_same(map->item.container.expr, record) &&
            !expr_has_side_effects(record)) {
            rest->item = item_of(map->item.container, region->directive->at);
            rest->condition = MAP_UNLESS_NAMED;
            return true;
        }
    }
    return false;
}

static bool is_implicit_variable(const DeviceConstruct *region, const Expr *record, Map *rest)
{
    const Map *whole = record->kind == EXPR_NAME ? maps_find_inside(region, record->decl) : NULL;
    if (!whole || !whole->is_implicit || !item_is_variable(&whole->item))
        return false;
    rest->item = whole->item;
    rest->type = whole->type;
    return true;
}

static bool is_behind_captured_pointer(const DeviceConstruct *region, Expr *record, Map *rest)
{
    const Expr *pointer = record->kind == EXPR_UNARY ? expr_dereferenced_pointer(record) : NULL;
    const Decl *variable = pointer ? expr_named_decl(pointer) : NULL;
    const Capture *capture = variable ? decisions_capture_of(region, variable) : NULL;
    if (!capture || capture->kind != CAPTURE_POINTER)
        return false;
    rest->item = item_of(operand_of(record), region->directive->at);
    rest->condition = MAP_BESIDE_PRESENT;
    return true;
}

static bool may_lack_members(const DeviceConstruct *region, Expr *record, Map *rest)
{
    if (is_taken_whole(region, record))
        return false;
    return has_named_member(region, record, rest) ||
           (table_get(&records_mapped_by_members, record->type->record) &&
            (is_implicit_variable(region, record, rest) ||
             is_behind_captured_pointer(region, record, rest)));
}

static bool has_map_of(const DeviceConstruct *region, const Expr *place)
{
    FOR_EACH (map, region->maps)
        if (!map->item.sections.count && expr_same(map->item.base.expr, place))
            return true;
    return false;
}

static bool add_member(Walker *walker, Expr *expr)
{
    DeviceConstruct *region = walker->context;
    if (expr->kind != EXPR_MEMBER || expr_bit_field(expr) || !type_is_complete(expr->type))
        return true;
    Map map = {.type = KEYWORD_TOFROM, .is_implicit = true};
    if (!expr->member.member->name || !may_lack_members(region, item_outermost_record(expr), &map))
        return true;
    map.item = item_of_path(&map.item, expr);
    if (type_qualifiers(expr->type) & QUALIFIER_CONST)
        map.type = KEYWORD_TO;
    if (!has_map_of(region, expr))
        LIST_PUSH(region->maps, map);
    return false;
}

void members_add_used(DeviceConstruct *region)
{
    walk_stmt(&(Walker){.expr = add_member, .context = region}, region->stmt);
}
