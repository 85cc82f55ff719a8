/* In OpenMP, `map(s.a)` leaves the other members of `s` out of reach, and so does an implicit map
 * of `s` while only `s.a` is present. A kernel that used `s.b` would read what nothing has set, and
 * its stores would be lost. So each member that such a region names is mapped implicitly. */
#include "plan/members.h"

#include "ast/walk.h"
#include "openmp/item.h"
#include "plan/maps.h"

static Table records_mapped_by_members;

void members_note(const DeviceConstruct *data)
{
    FOR_EACH (map, data->maps) {
        const Expr *container = map->item.container.expr;
        if (container)
            table_put(&records_mapped_by_members, container->type->record, container);
    }
}

/* Whether `root`, which is `s` or `*p`, may be there only in part. Sets the type for the rest. */
static bool may_lack_members(const DeviceConstruct *region, const Expr *root, Keyword *type)
{
    bool has_members = false;
    FOR_EACH (map, region->maps) {
        if (map->mapper && expr_same(map->item.base.expr, root))
            return false;
        if (!map->is_implicit && expr_same(map->item.container.expr, root))
            has_members = true;
        if (map->item.sections.count || map->condition != MAP_ALWAYS_APPLIES ||
            !expr_same(map->item.base.expr, root))
            continue;
        *type = map->type;
        return map->is_implicit && table_get(&records_mapped_by_members, root->type->record);
    }
    return has_members;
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
    const Expr *root = item_outermost_record(expr);
    const Expr *name = root->kind == EXPR_UNARY ? expr_dereferenced_pointer(root) : root;
    const Decl *variable = name ? expr_named_decl(name) : NULL;
    const Capture *capture = variable ? plan_capture_of(region, variable) : NULL;
    if (!capture || (name == root ? capture->kind != CAPTURE_MAPPED
                                  : capture->kind != CAPTURE_POINTER || capture->is_written))
        return true;
    Keyword type = KEYWORD_TOFROM;
    if (!may_lack_members(region, root, &type) || has_map_of(region, expr))
        return false;
    Map map = {.item = item_of_path(expr, region->directive->at),
               .type = type_qualifiers(expr->type) & QUALIFIER_CONST ? KEYWORD_TO : type,
               .is_implicit = true,
               .condition = MAP_UNLESS_NAMED};
    if (expr->member.member->name)
        LIST_PUSH(region->maps, map);
    return false;
}

void members_add_used(DeviceConstruct *region)
{
    walk_stmt(&(Walker){.expr = add_member, .context = region}, region->stmt);
}
