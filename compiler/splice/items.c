/* List items as the runtime's `struct ompicc_item`.
 *
 * The host compiler computes every address and size from the user's own expressions. An expression
 * is needed in several of them, so one that has side effects is first stored in a temporary.
 * Mappers, iterators and tables of rows become loops around the items that they stand for. */
#include "ast/constant.h"
#include "ast/walk.h"
#include "openmp/item.h"
#include "openmp/shaping.h"
#include "splice/splicer.h"

/* What the runtime's allocations have anyway. */
enum { USUAL_ALIGNMENT = 256 };

typedef struct {
    Splicer *splicer;
    const DeviceConstruct *construct;
    bool uses_list;
} ItemWriter;

/* The map whose mapper gave the items that are being written. */
typedef struct {
    const Map *map;
    const char *whole; /* A temporary with that map's own item, unless that was listed too. */
} Within;

static const char *write_temporary(Splicer *splicer, const char *role, const char *value)
{
    const char *name = splicer_name(splicer, role);
    writer_line(&splicer->writer, "__auto_type %s = %s;", name, value);
    return name;
}

typedef struct {
    Splicer *splicer;
    bool has_temporary;
} Hoisting;

/* The walk goes down the path to the storage, and stops at the values that the path uses. */
static bool hoist_value(Walker *walker, Expr *expr)
{
    Hoisting *hoisting = walker->context;
    if (shaping_made(expr)) {
        ExprList lengths = shaping_lengths(expr);
        FOR_EACH (length, lengths)
            walk_expr(walker, *length);
    }
    if (expr->is_lvalue || (expr->kind == EXPR_CAST && !expr->cast.is_explicit))
        return true;
    if (!expr_has_side_effects(expr))
        return false;
    Splicer *splicer = hoisting->splicer;
    if (!table_get(&splicer->hoisted, expr))
        table_put(&splicer->hoisted, expr,
                  write_temporary(splicer, "value", arena_format("(%s)", operand_of(expr).text)));
    hoisting->has_temporary = true;
    return false;
}

/* Returns the operand's text with temporaries for the parts that have side effects. */
static const char *write_operand(Splicer *splicer, Operand operand)
{
    Hoisting hoisting = {splicer, false};
    walk_expr(&(Walker){.expr = hoist_value, .context = &hoisting}, operand.expr);
    return hoisting.has_temporary ? operand_spell(operand.expr, &splicer->hoisted) : operand.text;
}

static const char *write_bound(Splicer *splicer, Operand bound, const char *otherwise)
{
    return bound.expr ? arena_format("(long)(%s)", write_operand(splicer, bound)) : otherwise;
}

static void add_dimension(Splicer *splicer, Place *place, const Section *section)
{
    const char *array =
        place->dimensions.count ? LIST_LAST(place->dimensions).element : place->base;
    Dimension dimension = {.element = arena_format("%s[0]", array)};
    dimension.lower = write_bound(splicer, section->lower, "0");
    dimension.length = write_bound(splicer, section->length, section->is_index ? "1" : NULL);
    dimension.stride = write_bound(splicer, section->stride, "1");
    if (!dimension.length) {
        dimension.length = arena_format("((long)(sizeof %s / sizeof %s) - %s)", array,
                                        dimension.element, dimension.lower);
        if (section->stride.expr)
            dimension.length = arena_format("((%s + %s - 1) / %s)", dimension.length,
                                            dimension.stride, dimension.stride);
    }
    LIST_PUSH(place->dimensions, dimension);
}

Place write_place(Splicer *splicer, const Item *item)
{
    Place place = {.base = arena_format("(%s)", write_operand(splicer, item->base))};
    place.pointer = write_operand(splicer, item->base_pointer);
    place.begin = arena_format("&%s", place.base);
    const char *array = place.base;
    FOR_EACH (section, item->sections) {
        add_dimension(splicer, &place, section);
        const char *lower = LIST_LAST(place.dimensions).lower;
        /* A sum, as sanitizers object to a subscript on the null pointer of an empty section. */
        place.begin = section->lower.expr ? arena_format("(%s + %s)", array, lower) : array;
        array = arena_format("%s[%s]", array, lower);
    }
    return place;
}

void write_iterators(Splicer *splicer, IteratorList iterators)
{
    Writer *writer = &splicer->writer;
    FOR_EACH (iterator, iterators) {
        const char *type = iterator->type_text, *name = iterator->variable->name;
        writer_open_block(writer);
        const char *begin = splicer_name(splicer, "begin"), *end = splicer_name(splicer, "end");
        writer_line(writer, "__typeof__(%s) %s = (%s), %s = (%s);", type, begin,
                    iterator->begin.text, end, iterator->end.text);
        const char *step =
            write_temporary(splicer, "step", write_bound(splicer, iterator->step, "1"));
        writer_line(writer, "__typeof__(%s) %s;", type, name);
        writer_open(writer, "for (%s = %s; %s > 0 ? %s < %s : %s > %s; %s += %s)", name, begin,
                    step, name, end, name, end, name, step);
    }
}

static bool is_absent_or(Operand operand, int64_t wanted)
{
    int64_t value;
    return !operand.expr || (constant_integer(operand.expr, &value) && value == wanted);
}

static bool is_whole(const Section *section)
{
    return !section->is_index && section->type->kind == TYPE_ARRAY &&
           is_absent_or(section->lower, 0) &&
           is_absent_or(section->length, section->type->array.length);
}

static bool is_single(const Section *section)
{
    return section->is_index || (section->length.expr && is_absent_or(section->length, 1));
}

static bool may_have_gaps(const Item *item)
{
    bool has_rows = false;
    FOR_EACH (section, item->sections) {
        if (!is_absent_or(section->stride, 1) || (has_rows && !is_whole(section)))
            return true;
        has_rows |= !is_single(section);
    }
    return false;
}

bool items_need_list(const DeviceConstruct *construct)
{
    FOR_EACH (map, construct->maps) {
        if (map->mapper || map->iterators.count || item_table_depth(&map->item) ||
            may_have_gaps(&map->item))
            return true;
    }
    return false;
}

static const char *item_flags(const Map *map)
{
    bool copies = !map->mapper, is_both = map->type == KEYWORD_TOFROM;
    const Expr *pointer = map->item.base_pointer.expr;
    const struct {
        bool holds;
        const char *name;
    } flags[] = {
        {copies && (is_both || map->type == KEYWORD_TO), "TO"},
        {copies && (is_both || map->type == KEYWORD_FROM), "FROM"},
        {map->type == KEYWORD_DELETE, "DELETE"},
        {map->is_always, "ALWAYS"},
        {map->is_present, "PRESENT"},
        {map->is_close, "CLOSE"},
        {map->is_implicit, "IMPLICIT"},
        {map->is_inferred, "INFERRED"},
        {map->condition == MAP_UNLESS_NAMED, "UNLESS_NAMED"},
        {map->condition == MAP_BESIDE_NAMED, "BESIDE_NAMED"},
        {map->condition == MAP_BESIDE_PRESENT, "BESIDE_PRESENT"},
        {pointer && pointer->kind != EXPR_NAME, "INDIRECT"},
    };
    const char *text = NULL;
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (flags[i].holds)
            text = text ? arena_format("%s | OMPICC_MAP_%s", text, flags[i].name)
                        : arena_format("OMPICC_MAP_%s", flags[i].name);
    }
    return text ? text : "0";
}

static const char *base_address(const Item *item, const Place *place, const Within *within)
{
    if (place->pointer)
        return place->pointer;
    if (!item->variable)
        return place->begin;
    bool is_record = within && item->variable == within->map->mapper->variable;
    return arena_format("%s%s", is_record ? "" : "&", item->variable->name);
}

/* The fields that tell the item's base pointer from others with the same value. */
static const char *pointer_fields(const DeviceConstruct *construct, const Item *item,
                                  const Place *place)
{
    const Expr *pointer = item->base_pointer.expr;
    if (!pointer || !pointer->is_lvalue)
        return "";
    if (pointer->kind == EXPR_NAME) {
        const Capture *capture = plan_capture_of(construct, pointer->decl);
        if (capture && capture->kind == CAPTURE_POINTER)
            return arena_format(", .capture = %td", capture - construct->captures.items + 1);
        if (pointer->decl->is_register)
            return "";
    }
    return arena_format(", .pointer = (const void *)&(%s)", place->pointer);
}

static int item_alignment(const Item *item)
{
    int alignment =
        type_alignment(item->container.expr ? item->container.expr->type : item->element);
    if (!item->base_pointer.expr && item->variable &&
        item->variable->requested_alignment > alignment)
        return item->variable->requested_alignment;
    return alignment;
}

static int64_t padding_after(const Expr *place)
{
    if (place->kind != EXPR_MEMBER || !type_is_complete(place->type))
        return 0;
    const Type *record = place->member.base->type;
    const Member *member = place->member.member;
    if (record->kind != TYPE_STRUCT || type_is_variably_modified(record))
        return 0;
    int64_t end = member->offset + type_size(member->type);
    FOR_EACH (each, record->record->members) {
        if (each == record->record->members.items || each[-1] != member)
            continue;
        return (*each)->offset > end ? (*each)->offset - end : 0;
    }
    return type_size(record) - end + padding_after(place->member.base);
}

/* With gaps, this is the size of one element. */
static const char *item_size(const Item *item, const Place *place)
{
    if (!place->dimensions.count)
        return arena_format("sizeof %s", place->base);
    const char *size = arena_format("sizeof %s", LIST_LAST(place->dimensions).element);
    if (!may_have_gaps(item)) {
        FOR_EACH (dimension, place->dimensions)
            size = arena_format("%s * %s", size, dimension->length);
    }
    return size;
}

static const char *item_value(const ItemWriter *items, const Map *map, const Place *place,
                              const Within *within)
{
    const Item *item = &map->item;
    const char *text = arena_format(".begin = (const void *)%s, .size = %s", place->begin,
                                    item_size(item, place)),
               *flags = item_flags(map);
    /* The members of a record are reached through whatever leads to the record. */
    if (within && within->whole && !item->base_pointer.expr &&
        item->variable == within->map->mapper->variable) {
        text = arena_format("%s, .base = %s.base, .pointer = %s.pointer, .capture = %s.capture",
                            text, within->whole, within->whole, within->whole);
        flags = arena_format("%s | (%s.flags & OMPICC_MAP_INDIRECT)", flags, within->whole);
    } else {
        text = arena_format("%s, .base = (const void *)(%s)%s", text,
                            base_address(item, place, within),
                            pointer_fields(items->construct, item, place));
    }
    if (item->container.expr && item->container.expr->is_lvalue) {
        const char *container = write_operand(items->splicer, item->container);
        text = arena_format("%s, .container = (const void *)&(%s), .container_size = sizeof (%s)",
                            text, container, container);
    }
    if (!item->sections.count && padding_after(item->base.expr))
        text = arena_format("%s, .padding = %d", text, (int)padding_after(item->base.expr));
    if (item_alignment(item) > USUAL_ALIGNMENT)
        text = arena_format("%s, .alignment = %d", text, item_alignment(item));
    return arena_format("(struct ompicc_item){%s, .text = %s, .flags = %s}", text,
                        splicer_literal(item->text), flags);
}

static void write_strided(Writer *writer, const char *first, const Place *place)
{
    const char *dimensions = "";
    FOR_EACH (dimension, place->dimensions)
        dimensions = arena_format("%s{%s, %s * sizeof %s}, ", dimensions, dimension->length,
                                  dimension->stride, dimension->element);
    writer_line(writer,
                "ompicc_list_add_strided(&ompicc_list, &%s, (struct ompicc_dimension[]){%s}, %zu);",
                first, dimensions, place->dimensions.count);
}

static void write_item(const ItemWriter *items, const Map *map, const Place *place,
                       const Within *within)
{
    Writer *writer = &items->splicer->writer;
    const char *value = item_value(items, map, place, within);
    if (!items->uses_list)
        writer_line(writer, "ompicc_items[%td] = %s;", map - items->construct->maps.items, value);
    else if (may_have_gaps(&map->item))
        write_strided(writer, value, place);
    else
        writer_line(writer, "ompicc_list_add(&ompicc_list, &%s);", value);
}

static void close_loops(Splicer *splicer, int depth)
{
    writer_close_to(&splicer->writer, depth);
    splicer->hoisted = (Table){0}; /* Some of the temporaries are now out of scope. */
}

static void write_maps(const ItemWriter *items, MapList maps, const Within *within);

/* Opens a loop for each dimension, and returns a temporary that points at the current element. */
static const char *write_element_loops(Splicer *splicer, const Place *place)
{
    const char *element = place->base;
    FOR_EACH (dimension, place->dimensions) {
        const char *index = splicer_name(splicer, "index");
        writer_line(&splicer->writer, "long %s;", index);
        writer_open(&splicer->writer, "for (%s = 0; %s < %s; %s++)", index, index,
                    dimension->length, index);
        element =
            arena_format("%s[%s + %s * %s]", element, dimension->lower, index, dimension->stride);
    }
    return write_temporary(splicer, "element", arena_format("&%s", element));
}

static void write_mapper_loops(const ItemWriter *items, const Within *within, Place place)
{
    const Map *map = within->map;
    Splicer *splicer = items->splicer;
    Writer *writer = &splicer->writer;
    int depth = writer->depth;
    for (const Type *type = map->item.element; type->kind == TYPE_ARRAY; type = type->base)
        add_dimension(splicer, &place, &(Section){0});

    /* In two steps, because the mapper's name for the record may hide one that `place` uses. */
    const char *record = write_element_loops(splicer, &place);
    writer_open_block(writer);
    writer_line(writer, "__auto_type %s = %s;", map->mapper->variable->name, record);
    write_maps(items, map->mapped_by, within);
    close_loops(splicer, depth);
}

/* Writes the pointers to the rows, which never come back to the host, and opens loops over them.
 * Returns the current row. */
static Item write_table(const ItemWriter *items, const Map *map, const Within *within)
{
    DirectiveKind construct = items->construct->directive->kind;
    Map table = {.item = item_of_table(&map->item),
                 .type = map->type,
                 .is_present = map->is_present,
                 .is_implicit = map->is_implicit,
                 .condition = map->condition};
    if (table.type != KEYWORD_DELETE)
        table.type = construct == DIRECTIVE_TARGET_EXIT_DATA ? KEYWORD_RELEASE : KEYWORD_TO;
    Place place = write_place(items->splicer, &table.item);
    if (construct != DIRECTIVE_TARGET_UPDATE)
        write_item(items, &table, &place, within);
    return item_of_row(&map->item, write_element_loops(items->splicer, &place));
}

static void write_map(const ItemWriter *items, const Map *map, const Within *within)
{
    if (item_table_depth(&map->item)) {
        int depth = items->splicer->writer.depth;
        Map row = *map;
        row.item = write_table(items, map, within);
        write_map(items, &row, within);
        close_loops(items->splicer, depth);
        return;
    }
    Place place = write_place(items->splicer, &map->item);
    if (!map->mapper) {
        write_item(items, map, &place, within);
        return;
    }
    /* Where the mapper takes all of each record, the item itself gives them one block. */
    Within inner = {.map = map};
    if (!map->maps_whole_record)
        inner.whole =
            write_temporary(items->splicer, "whole", item_value(items, map, &place, within));
    else if (items->construct->directive->kind != DIRECTIVE_TARGET_UPDATE)
        write_item(items, map, &place, within);
    write_mapper_loops(items, &inner, place);
}

static void write_maps(const ItemWriter *items, MapList maps, const Within *within)
{
    int depth = items->splicer->writer.depth;
    for (size_t i = 0; i < maps.count;) {
        /* The items of one clause share its loops. */
        IteratorList iterators = maps.items[i].iterators;
        write_iterators(items->splicer, iterators);
        for (; i < maps.count && maps.items[i].iterators.items == iterators.items; i++)
            write_map(items, &maps.items[i], within);
        if (iterators.count)
            close_loops(items->splicer, depth);
    }
}

void write_items(Splicer *splicer, const DeviceConstruct *construct)
{
    ItemWriter items = {splicer, construct, items_need_list(construct)};
    write_maps(&items, construct->maps, NULL);
}
