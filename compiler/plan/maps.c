/* OpenMP 5.2, section 5.8. A clause gives one map for each item, and a mapper replaces the map of a
 * record by maps of its parts. */
#include "plan/maps.h"

#include "base/arena.h"
#include "check/make.h"
#include "openmp/item.h"
#include "openmp/mapper.h"

#include <string.h>

static bool copies_to(Keyword type)
{
    return type == KEYWORD_TO || type == KEYWORD_TOFROM;
}

static bool copies_from(Keyword type)
{
    return type == KEYWORD_FROM || type == KEYWORD_TOFROM;
}

/* Table 5.3: data moves only in a direction that both the construct and the mapper ask for. */
static Keyword decay(const Directive *directive, Keyword outer, Keyword inner)
{
    bool to = copies_to(outer) && copies_to(inner), from = copies_from(outer) && copies_from(inner);
    if (to || from)
        return !to ? KEYWORD_FROM : from ? KEYWORD_TOFROM : KEYWORD_TO;
    if (directive->kind != DIRECTIVE_TARGET_EXIT_DATA)
        return KEYWORD_ALLOC;
    return outer == KEYWORD_DELETE ? KEYWORD_DELETE : KEYWORD_RELEASE;
}

static Map map_of(const Clause *clause, Item item)
{
    return (Map){.item = item,
                 .type = clause->kind == CLAUSE_MAP  ? clause->keyword
                         : clause->kind == CLAUSE_TO ? KEYWORD_TO
                                                     : KEYWORD_FROM,
                 .is_always = clause_has_modifier(clause, MODIFIER_ALWAYS),
                 .is_close = clause_has_modifier(clause, MODIFIER_CLOSE),
                 .is_present = clause_has_modifier(clause, MODIFIER_PRESENT),
                 .iterators = clause->iterators};
}

/* The mappers that are being expanded, innermost first. */
typedef struct Expansion {
    const Mapper *mapper;
    const struct Expansion *outer;
} Expansion;

static void add_map(MapList *maps, const Directive *directive, Map map, const char *mapper_name,
                    const Expansion *expansion);

static void expand_mapper(Map *map, const Directive *directive, const Expansion *outer)
{
    for (const Expansion *active = outer; active; active = active->outer) {
        if (active->mapper == map->mapper) {
            error_at(map->item.at, "a mapper that maps another '%s' with itself is not supported",
                     type_spelling(map->mapper->type));
            return;
        }
    }
    Expansion expansion = {map->mapper, outer};
    FOR_EACH (clause, map->mapper->clauses) {
        FOR_EACH (item, clause->items) {
            Map part = map_of(clause, *item);
            part.type = decay(directive, map->type, part.type);
            part.is_always |= map->is_always;
            part.is_close |= map->is_close;
            part.is_present |= map->is_present;
            if (directive->kind != DIRECTIVE_TARGET_UPDATE || part.type != KEYWORD_ALLOC)
                add_map(&map->mapped_by, directive, part, clause->identifier, &expansion);
        }
    }
}

static const Mapper *find_mapper(const Directive *directive, const Item *item, const char *name,
                                 const Expansion *expansion)
{
    if (expansion && item->variable == expansion->mapper->variable && item_is_variable(item))
        return NULL;
    Type *type = type_innermost_element(item->element);
    const Mapper *mapper = mapper_find(&directive->pragma, name, type);
    if (!mapper && name && strcmp(name, "default") != 0 && type_is_record(type))
        error_at(item->at, "no mapper '%s' is declared for '%s'", name, type_spelling(type));
    return mapper;
}

/* A constant object may lie in memory that cannot be written back to. */
static bool is_constant(const Item *item)
{
    return !item->base_pointer.expr && !item_table_depth(item) && item->variable &&
           (type_qualifiers(item->variable->type) & QUALIFIER_CONST);
}

static void add_map(MapList *maps, const Directive *directive, Map map, const char *mapper_name,
                    const Expansion *expansion)
{
    map.mapper = find_mapper(directive, &map.item, mapper_name, expansion);
    if (map.mapper)
        expand_mapper(&map, directive, expansion);
    else if (is_constant(&map.item) && directive->kind != DIRECTIVE_TARGET_UPDATE)
        map.type = decay(directive, map.type, KEYWORD_TO);
    LIST_PUSH(*maps, map);
}

void maps_add_explicit(DeviceConstruct *construct)
{
    const Directive *directive = construct->directive;
    FOR_EACH (clause, directive->clauses)
        if (clause->kind == CLAUSE_MAP || clause->kind == CLAUSE_TO || clause->kind == CLAUSE_FROM)
            FOR_EACH (item, clause->items)
                add_map(&construct->maps, directive, map_of(clause, *item), clause->identifier,
                        NULL);
}

static bool same_text(Operand a, Operand b)
{
    return a.text && b.text ? strcmp(a.text, b.text) == 0 : a.text == b.text;
}

/* Whether two items lie in the same variable, or behind the same pointer. */
static bool are_neighbours(const Item *a, const Item *b)
{
    return a->variable == b->variable && same_text(a->base_pointer, b->base_pointer);
}

static bool has_neighbour(MapList maps, Item item)
{
    FOR_EACH (other, maps)
        if (are_neighbours(&other->item, &item))
            return true;
    return false;
}

/* For `s.p[0:n]` the kernel reads `s.p`. If the construct maps no other part of `s`, the program
 * will expect all of it to be there, mapped as `whole_type`, as it would be without the clause. */
static void add_path(MapList *maps, Map behind, Keyword whole_type)
{
    Item pointer = item_of(behind.item.base_pointer, behind.item.at);
    Map map = {.item = pointer, .type = KEYWORD_ALLOC, .is_implicit = true};
    bool is_alone = true;
    FOR_EACH (other, *maps) {
        if (!are_neighbours(&other->item, &pointer))
            continue;
        /* `q[0].p` has brought in `q[0]`, which is of no use to `q[1].p`. */
        if (other->is_implicit && !other->item.container.expr && other->item.base_pointer.expr &&
            pointer.container.expr && !same_text(other->item.base, pointer.container))
            continue;
        if (!other->item.container.expr || same_text(other->item.base, pointer.base))
            return;
        is_alone = false;
    }
    if (is_alone && (pointer.container.expr || !pointer.base_pointer.expr)) {
        map.item = pointer.base_pointer.expr ? item_of(pointer.container, pointer.at)
                                             : item_of_variable(pointer.variable, pointer.at);
        bool is_read_only = type_qualifiers(map.item.element) & QUALIFIER_CONST;
        map.type = is_read_only ? KEYWORD_TO : whole_type;
    }
    if (!item_is_variable(&map.item))
        map.iterators = behind.iterators;
    LIST_PUSH(*maps, map);
}

static void add_paths(MapList *maps, Keyword whole_type)
{
    for (size_t i = 0; i < maps->count; i++) {
        Map *map = &maps->items[i];
        const Expr *pointer = map->item.base_pointer.expr;
        add_paths(&map->mapped_by, map->type);
        if (pointer && pointer->kind != EXPR_NAME && map->item.variable)
            add_path(maps, *map, whole_type);
    }
}

void maps_add_paths(DeviceConstruct *region)
{
    add_paths(&region->maps, KEYWORD_TOFROM);
}

void maps_add_sibling_pointers(DeviceConstruct *data)
{
    if (!directive_is(data->directive, ON(TARGET_DATA) | ON(TARGET_ENTER_DATA)))
        return;
    for (size_t i = 0, count = data->maps.count; i < count; i++) {
        Map map = data->maps.items[i];
        const Expr *pointer = map.item.base_pointer.expr;
        if (pointer && pointer->kind == EXPR_MEMBER && map.item.variable &&
            has_neighbour(data->maps, item_of(map.item.base_pointer, map.item.at)))
            add_path(&data->maps, map, KEYWORD_ALLOC);
    }
}

void maps_add_implicit(DeviceConstruct *region, Decl *variable, Keyword type)
{
    Map map = {.item = item_of_variable(variable, region->directive->at),
               .type = type == KEYWORD_PRESENT ? KEYWORD_ALLOC : type,
               .is_present = type == KEYWORD_PRESENT,
               .is_implicit = true};
    add_map(&region->maps, region->directive, map, NULL, NULL);
    add_paths(&LIST_LAST(region->maps).mapped_by, map.type);
}

void maps_add_attachment(DeviceConstruct *region, const Item *pointer)
{
    Item empty = {pointer->at,
                  arena_format("%s[:0]", pointer->text),
                  pointer->variable,
                  .base = pointer->base,
                  .element = pointer->element->base,
                  .base_pointer = pointer->base};
    Operand zero = {make_integer(type_basic(TYPE_LONG), 0, pointer->at), "0"};
    LIST_PUSH(empty.sections, (Section){.length = zero, .type = pointer->element});
    LIST_PUSH(region->maps, (Map){.item = empty, .type = KEYWORD_ALLOC, .is_implicit = true});
}

const Map *maps_find_inside(const DeviceConstruct *construct, const Decl *variable)
{
    FOR_EACH (map, construct->maps)
        if (map->item.variable == variable && !map->item.base_pointer.expr)
            return map;
    return NULL;
}

const Map *maps_find_behind(const DeviceConstruct *construct, const Decl *pointer)
{
    FOR_EACH (map, construct->maps) {
        const Expr *base = map->item.base_pointer.expr;
        if (base && base->kind == EXPR_NAME && base->decl == pointer)
            return map;
    }
    return NULL;
}
