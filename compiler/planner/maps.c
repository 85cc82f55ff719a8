/* OpenMP 5.2, section 5.8. A clause gives one map for each item, and a mapper replaces the map of a
 * record by maps of its parts. */
#include "planner/maps.h"

#include "base/arena.h"
#include "check/make.h"
#include "openmp/item.h"
#include "openmp/mapper.h"
#include "planner/paths.h"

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
    Map *map;
    const struct Expansion *outer;
} Expansion;

static void add_map(MapList *maps, const Directive *directive, Map map, const char *mapper_name,
                    const Expansion *expansion);

static bool is_whole_record(const Item *item, const Mapper *mapper)
{
    return item->variable == mapper->variable && item_is_variable(item);
}

static bool lies_in(const Expr *place, const Expr *member)
{
    while (place && !expr_same(place, member)) {
        Expr *pointer = expr_dereferenced_pointer(place);
        place = place->kind == EXPR_MEMBER ? place->member.base
                : pointer                  ? item_pointer_origin(pointer)
                                           : NULL;
    }
    return place;
}

static bool names_part_of(const Mapper *mapper, const Item *member)
{
    FOR_EACH (clause, mapper->clauses)
        FOR_EACH (item, clause->items)
            if (lies_in(item->base.expr, member->base.expr))
                return true;
    return false;
}

/* To map the whole record is to map each member, by its default mapper if it has one and the
 * record's own says nothing of it. */
static void add_member_maps(Map *map, const Directive *directive, Map whole,
                            const Expansion *expansion)
{
    ItemList members = mapper_members(&directive->pragma, &whole.item);
    FOR_EACH (member, members) {
        whole.item = *member;
        if (!names_part_of(map->mapper, member))
            add_map(&map->mapped_by, directive, whole, NULL, expansion);
    }
}

/* Types only decay and modifiers only gather, so a mapper that leads to itself soon repeats. */
static bool expands_alike(const Map *a, const Map *b)
{
    return a->mapper == b->mapper && a->type == b->type && a->is_always == b->is_always &&
           a->is_close == b->is_close && a->is_present == b->is_present &&
           a->is_implicit == b->is_implicit;
}

static void expand_mapper(Map *map, const Directive *directive, const Expansion *outer)
{
    FOR_EACH (clause, map->mapper->clauses)
        FOR_EACH (item, clause->items)
            map->maps_whole_record |= is_whole_record(item, map->mapper);
    int levels = 1;
    for (const Expansion *active = outer; active; active = active->outer, levels++) {
        if (expands_alike(active->map, map)) {
            active->map->is_reentered = true;
            map->reenters = levels;
            return;
        }
    }
    Expansion expansion = {map, outer};
    FOR_EACH (clause, map->mapper->clauses) {
        FOR_EACH (item, clause->items) {
            Map part = map_of(clause, *item);
            part.type = decay(directive, map->type, part.type);
            part.is_always |= map->is_always;
            part.is_close |= map->is_close;
            part.is_present |= map->is_present;
            if (directive->kind == DIRECTIVE_TARGET_UPDATE && part.type == KEYWORD_ALLOC)
                continue;
            add_map(&map->mapped_by, directive, part, clause->identifier, &expansion);
            if (is_whole_record(item, map->mapper))
                add_member_maps(map, directive, part, &expansion);
        }
    }
}

static const Mapper *find_mapper(const Directive *directive, const Item *item, const char *name,
                                 const Expansion *expansion)
{
    if (expansion && is_whole_record(item, expansion->map->mapper))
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

void maps_add(DeviceConstruct *construct, Map map)
{
    add_map(&construct->maps, construct->directive, map, NULL, NULL);
}

void maps_add_implicit(DeviceConstruct *region, Decl *variable, Keyword type)
{
    Map map = {.item = item_of_variable(variable, region->directive->at),
               .type = type == KEYWORD_PRESENT ? KEYWORD_ALLOC : type,
               .is_present = type == KEYWORD_PRESENT,
               .is_implicit = true};
    maps_add(region, map);
    paths_add(region, region->maps.count - 1);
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
