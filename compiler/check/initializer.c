/* Flattens an initializer into a list of stores (C11 6.7.9).
 *
 * Each pair of braces has a cursor: the path from its object down to the part that the next value
 * goes into. A designator replaces the path. A value that does not fit the part extends the path
 * into it, which is how omitted braces work. */
#include "base/arena.h"
#include "base/table.h"
#include "check/declaration.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_STORES = 1 << 22, BLOCK_SIZE = 256 };

/* The indices of the items that start in one BLOCK_SIZE bytes of the object. */
typedef LIST(size_t) Block;

typedef struct {
    Type *type;
    int64_t offset;
    Member *bit_field;
} Part;

typedef struct {
    Part whole;
    int64_t index; /* Of the current element or member. */
} Level;

typedef struct {
    LIST(Level) levels;
    int64_t length; /* One past the last element of the outermost level that was given a value. */
} Cursor;

typedef struct {
    Checker *checker;
    Initializer *initializer;
    int64_t end;   /* Of the last byte stored. */
    int64_t steps; /* Bounds the work that ranges can ask for. */
    Table blocks;
    size_t indexed;      /* How many items are in `blocks`. */
    Table union_members; /* The member last stored to, by union and offset. */
    const char *problem; /* Set if the position of some value is in doubt. */
} Flattener;

static int64_t fill_braces(Flattener *flattener, Part part, const WrittenInitializer *list);

static bool is_aggregate(const Type *type)
{
    return type->kind == TYPE_ARRAY || type_is_record(type);
}

static void add_item(Flattener *flattener, Part part, Expr *value)
{
    LIST_PUSH(flattener->initializer->items,
              (InitializerItem){part.offset, part.bit_field, type_unqualified(part.type), value});
    if (part.offset + type_size(part.type) > flattener->end)
        flattener->end = part.offset + type_size(part.type);
}

static void give_up(Flattener *flattener, Site site, const char *problem)
{
    if (flattener->problem)
        return;
    flattener->problem = problem;
    Expr *invalid = check_unsupported(site, problem);
    add_item(flattener, (Part){.type = invalid->type}, invalid);
}

static Block *block_at(Flattener *flattener, int64_t number)
{
    const void *key = intern(arena_format("%" PRId64, number));
    Block *block = table_get(&flattener->blocks, key);
    if (!block)
        table_put(&flattener->blocks, key, block = arena_alloc(sizeof *block));
    return block;
}

static void drop_if_inside(InitializerItem *item, Part part)
{
    int64_t end = item->offset + (item->bit_field ? 1 : type_size(item->type));
    if (item->offset >= part.offset && end <= part.offset + type_size(part.type) &&
        !expr_is_invalid(item->value))
        item->value = NULL;
}

/* Drops the earlier stores into `part`, which is being initialized afresh. They are found by the
 * block that they start in, so that a long table in any order takes linear time. */
static void forget(Flattener *flattener, Part part)
{
    if (part.offset >= flattener->end || part.bit_field)
        return;
    Initializer *initializer = flattener->initializer;
    int64_t first = part.offset / BLOCK_SIZE,
            last = (part.offset + type_size(part.type)) / BLOCK_SIZE;
    if ((size_t)(last - first) >= initializer->items.count) {
        FOR_EACH (item, initializer->items)
            drop_if_inside(item, part);
        return;
    }
    for (; flattener->indexed < initializer->items.count; flattener->indexed++) {
        Block *block =
            block_at(flattener, initializer->items.items[flattener->indexed].offset / BLOCK_SIZE);
        LIST_PUSH(*block, flattener->indexed);
    }
    for (int64_t number = first; number <= last; number++) {
        const Block *block = block_at(flattener, number);
        FOR_EACH (index, *block)
            drop_if_inside(&initializer->items.items[*index], part);
    }
}

static void remove_dropped(Initializer *initializer)
{
    size_t kept = 0;
    FOR_EACH (item, initializer->items) {
        if (item->value)
            initializer->items.items[kept++] = *item;
    }
    initializer->items.count = kept;
}

static bool is_string_for(const Type *type, const Expr *value)
{
    return value && value->kind == EXPR_STRING && type->kind == TYPE_ARRAY &&
           type_is_integer(type->base) && type_size(type->base) == type_size(value->type->base);
}

static bool fits_whole(Type *type, const Expr *value)
{
    return !is_aggregate(type) || is_string_for(type, value) ||
           (type->kind == value->type->kind && type_is_record(type) &&
            type->record == value->type->record);
}

static void store(Flattener *flattener, Part part, Expr *value)
{
    if (!type_is_arithmetic(part.type))
        forget(flattener, part);
    if (!is_string_for(part.type, value))
        value = convert_as_if_assigned(flattener->checker, value, part.type, "store");
    else if (part.type->array.length == ARRAY_LENGTH_UNKNOWN)
        part.type = type_array(part.type->base, value->type->array.length);
    add_item(flattener, part, value);
}

static bool is_exhausted(const Level *level)
{
    const Type *type = level->whole.type;
    if (type->kind == TYPE_ARRAY)
        return type->array.length != ARRAY_LENGTH_UNKNOWN && level->index >= type->array.length;
    return (size_t)level->index >= type->record->members.count;
}

static Member *current_member(const Level *level)
{
    return level->whole.type->record->members.items[level->index];
}

static void skip_padding(Level *level)
{
    while (type_is_record(level->whole.type) && !is_exhausted(level) &&
           current_member(level)->is_bit_field && !current_member(level)->name)
        level->index++;
}

static void descend(Cursor *cursor, Part part)
{
    LIST_PUSH(cursor->levels, (Level){.whole = part});
    skip_padding(&LIST_LAST(cursor->levels));
}

static void advance(Cursor *cursor)
{
    for (;; cursor->levels.count--) {
        Level *level = &LIST_LAST(cursor->levels);
        const Type *type = level->whole.type;
        level->index =
            type->kind == TYPE_UNION ? (int64_t)type->record->members.count : level->index + 1;
        skip_padding(level);
        if (!is_exhausted(level) || cursor->levels.count == 1)
            return;
    }
}

/* The part that the cursor is at. A union holds only the member that was chosen last. */
static Part choose_part(Flattener *flattener, const Cursor *cursor)
{
    const Level *level = &LIST_LAST(cursor->levels);
    Part whole = level->whole;
    if (whole.type->kind == TYPE_ARRAY)
        return (Part){whole.type->base, whole.offset + level->index * type_size(whole.type->base),
                      NULL};
    Member *member = current_member(level);
    if (whole.type->kind == TYPE_UNION) {
        const char *key =
            intern(arena_format("%p %" PRId64, (void *)whole.type->record, whole.offset));
        if (table_get(&flattener->union_members, key) != member)
            forget(flattener, whole);
        table_put(&flattener->union_members, key, member);
    }
    return (Part){member->type, whole.offset + member->offset,
                  member->is_bit_field ? member : NULL};
}

/* Puts one item of a list at the cursor, and moves on. Excess items are dropped, as by gcc. */
static void put(Flattener *flattener, Cursor *cursor, const WrittenInitializer *item)
{
    if (is_exhausted(&cursor->levels.items[0]))
        return;
    if (cursor->levels.items[0].index >= cursor->length)
        cursor->length = cursor->levels.items[0].index + 1;
    while (!is_exhausted(&LIST_LAST(cursor->levels))) {
        Part part = choose_part(flattener, cursor);
        if (!item->value) {
            fill_braces(flattener, part, item);
            break;
        }
        if (fits_whole(part.type, item->value)) {
            store(flattener, part, item->value);
            break;
        }
        if (expr_is_invalid(item->value))
            give_up(flattener, expr_site(item->value), item->value->problem);
        descend(cursor, part);
    }
    advance(cursor);
}

static const char *seek_member(Flattener *flattener, Cursor *cursor, const Designator *designator)
{
    MemberPath path = {0};
    const char *problem =
        check_member_path(flattener->checker, designator->at, LIST_LAST(cursor->levels).whole.type,
                          designator->member, &path);
    FOR_EACH (member, path) {
        if (member != path.items)
            descend(cursor, choose_part(flattener, cursor));
        Level *level = &LIST_LAST(cursor->levels);
        for (level->index = 0; current_member(level) != *member;)
            level->index++;
    }
    return problem;
}

static const char *evaluate_range(Checker *checker, const Type *array, const Designator *designator,
                                  int64_t *first, int64_t *last)
{
    if (array->kind != TYPE_ARRAY)
        return check_problem(checker, designator->at, "'%s' is not an array", type_spelling(array));
    const char *problem = check_integer_constant(checker, designator->first, "an index", first);
    *last = *first;
    if (!problem && designator->last)
        problem = check_integer_constant(checker, designator->last, "an index", last);
    int64_t length = array->array.length != ARRAY_LENGTH_UNKNOWN
                         ? array->array.length
                         : MAX_OBJECT_SIZE / (type_size(array->base) + 1);
    if (!problem && (*first < 0 || *first > *last || *last >= length))
        return check_problem(checker, designator->at, "the index is outside '%s'",
                             type_spelling(array));
    return problem;
}

static void designate(Flattener *flattener, Cursor *cursor, const WrittenInitializer *item,
                      size_t position);

/* The designator at `position` has moved the cursor; the others, or the value, follow. */
static void continue_after(Flattener *flattener, Cursor *cursor, const WrittenInitializer *item,
                           size_t position)
{
    if (position + 1 == item->designators.count) {
        put(flattener, cursor, item);
        return;
    }
    descend(cursor, choose_part(flattener, cursor));
    designate(flattener, cursor, item, position + 1);
}

static void designate(Flattener *flattener, Cursor *cursor, const WrittenInitializer *item,
                      size_t position)
{
    const Designator *designator = &item->designators.items[position];
    Site site = {designator->at, item->site.span};
    int64_t first = 0, last = 0;
    const char *problem = designator->member ? seek_member(flattener, cursor, designator)
                                             : evaluate_range(flattener->checker,
                                                              LIST_LAST(cursor->levels).whole.type,
                                                              designator, &first, &last);
    if (!problem && last > first && (flattener->steps += last - first) > MAX_STORES)
        problem =
            arena_format("ranges may initialize at most %d elements for the device", MAX_STORES);
    if (problem)
        give_up(flattener, site, problem);

    /* `put` moves the outer levels too when it reaches the end of an inner one. */
    size_t depth = cursor->levels.count;
    const Level *path =
        last > first ? arena_copy(cursor->levels.items, depth * sizeof *path) : NULL;
    for (int64_t index = first; index <= last && !flattener->problem; index++) {
        cursor->levels.count = depth;
        if (path)
            memcpy(cursor->levels.items, path, depth * sizeof *path);
        if (!designator->member)
            LIST_LAST(cursor->levels).index = index;
        continue_after(flattener, cursor, item, position);
    }
}

/* Returns the length that the list gives to an array. */
static int64_t fill_braces(Flattener *flattener, Part part, const WrittenInitializer *list)
{
    forget(flattener, part);
    const WrittenInitializer *first = list->items.count ? list->items.items[0] : NULL;
    if (!is_aggregate(part.type) && first && !first->value)
        return fill_braces(flattener, part, first);
    if (!is_aggregate(part.type) ||
        (first && !first->designators.count && is_string_for(part.type, first->value))) {
        if (first)
            store(flattener, part, first->value);
        return first && part.type->kind == TYPE_ARRAY ? first->value->type->array.length : 0;
    }
    Cursor cursor = {0};
    descend(&cursor, part);
    for (size_t i = 0; i < list->items.count && !flattener->problem; i++) {
        const WrittenInitializer *item = list->items.items[i];
        if (item->designators.count) {
            cursor.levels.count = 1;
            designate(flattener, &cursor, item, 0);
        } else {
            put(flattener, &cursor, item);
        }
    }
    return cursor.length;
}

static const char *check_initialized_type(Checker *checker, const Type *type,
                                          const WrittenInitializer *written)
{
    if (type_problem(type))
        return type_problem(type);
    if (type->kind == TYPE_OPAQUE && !written->value)
        return arena_format("'%s' is not supported on the device", type_spelling(type));
    if (type->kind == TYPE_FUNCTION || (!type_is_complete(type) && type->kind != TYPE_ARRAY) ||
        (type_is_variable_length(type) && (written->value || written->items.count)))
        return check_problem(checker, written->site.at, "'%s' cannot be initialized",
                             type_spelling(type));
    return NULL;
}

Initializer *check_initializer(Checker *checker, Type **type, const WrittenInitializer *written)
{
    Flattener flattener = {.checker = checker,
                           .initializer = NEW(Initializer, .span = written->site.span)};
    const char *problem = check_initialized_type(checker, *type, written);
    Part whole = {.type = *type};
    int64_t length = 0;
    if (problem) {
        give_up(&flattener, written->site, problem);
    } else if (!written->value) {
        length = fill_braces(&flattener, whole, written);
    } else {
        store(&flattener, whole, written->value);
        length = is_string_for(*type, written->value) ? written->value->type->array.length : 0;
    }
    if ((*type)->kind == TYPE_ARRAY && !type_is_complete(*type))
        *type =
            flattener.problem ? type_invalid(flattener.problem) : type_array((*type)->base, length);
    remove_dropped(flattener.initializer);
    return flattener.initializer;
}

Expr *check_compound_literal(Checker *checker, Site site, const TypeName *name,
                             const WrittenInitializer *written)
{
    Type *type = name->type;
    Initializer *initializer = check_initializer(checker, &type, written);
    if (type_problem(type))
        return check_unsupported(site, type_problem(type));
    Expr *expr = literal_expr(checker, site, type, initializer);
    expr->extents = name->extents;
    return expr;
}
