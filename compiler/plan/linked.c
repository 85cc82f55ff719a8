/* A function's global need not be in scope at the region that calls it, so the host may have to
 * reach it by its address. The pointers in it are attached to whatever is present, just as a
 * pointer that the region names itself is translated. */
#include "plan/linked.h"

#include "base/arena.h"
#include "openmp/item.h"
#include "plan/maps.h"

#include <string.h>

/* A pointer that is declared at the top of the host's text and defined at its end reaches a global
 * from anywhere, even if that is declared later or hidden. */
static const char *address_of_global(const Decl *variable)
{
    static Table pointers;
    const char *name = table_get(&pointers, variable);
    if (name)
        return name;
    name = arena_format("ompicc_address_of_%s", variable->name);
    table_put(&pointers, variable, name);
    Span text = variable->unit->text;
    const char *second_line = strchr(text.begin, '\n') + 1;
    const char *declaration = arena_format("static const volatile void *const %s", name);
    declare_edit_host((Span){second_line, second_line}, arena_format("%s;\n", declaration));
    declare_edit_host((Span){text.end - 1, text.end - 1},
                      arena_format("\n%s = &%s;", declaration, variable->name));
    return name;
}

static bool is_attached(const DeviceConstruct *region, const Item *pointer)
{
    FOR_EACH (map, region->maps)
        if (map->item.variable == pointer->variable && map->item.base_pointer.text &&
            strcmp(map->item.base_pointer.text, pointer->base.text) == 0)
            return true;
    return false;
}

/* `address` is C text for where `part` is. */
static void attach_pointers(DeviceConstruct *region, Item part, const char *address)
{
    const Type *type = part.element;
    if (type->kind == TYPE_STRUCT && !type->record->is_packed) {
        FOR_EACH (member, type->record->members)
            attach_pointers(region, item_of_member(&part, *member),
                            arena_format("%s + %lld", address, (long long)(*member)->offset));
    } else if (type->kind == TYPE_ARRAY && type_size(type) <= LINKED_ARRAY_BYTES) {
        for (long long i = 0; i < type->array.length && type_size(type->base) > 0; i++) {
            Item element = part;
            element.element = type->base;
            element.text = element.base.text = arena_format("%s[%lld]", part.base.text, i);
            attach_pointers(region, element,
                            arena_format("%s + %lld", address, i * type_size(type->base)));
        }
    } else if (type->kind == TYPE_POINTER && type->base->kind != TYPE_FUNCTION &&
               !is_attached(region, &part)) {
        part.base.text = arena_format("(*(char **)(%s))", address);
        maps_add_attachment(region, &part);
    }
}

void linked_add(DeviceConstruct *region, Decl *variable)
{
    if (maps_find_inside(region, variable))
        return;
    Item whole = item_of_variable(variable, region->directive->at);
    bool is_visible = pragma_lookup(&region->directive->pragma, variable->name) == variable;
    const char *address = is_visible ? arena_format("(char *)&%s", variable->name)
                                     : arena_format("(char *)%s", address_of_global(variable));
    bool is_constant = type_qualifiers(variable->type) & QUALIFIER_CONST;
    if (is_visible) {
        maps_add_implicit(region, variable, KEYWORD_TOFROM);
    } else {
        Map map = {whole, is_constant ? KEYWORD_TO : KEYWORD_TOFROM, .is_implicit = true};
        map.item.variable = NULL;
        map.item.base.text =
            arena_format("(*(char (*)[%lld])%s)", (long long)type_size(variable->type), address);
        LIST_PUSH(region->maps, map);
    }
    if (!LIST_LAST(region->maps).mapper)
        attach_pointers(region, whole, address);
}
