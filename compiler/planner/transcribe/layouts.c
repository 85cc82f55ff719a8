/* The layout of every record that device code uses, with an lvalue by which the host can name it.
 */
#include "ast/walk.h"
#include "planner/transcribe/transcriber.h"

typedef struct {
    const Decl *function; /* Whose records are wanted, or NULL for those at file scope. */
    Table seen;
    PlanLayoutList list;
} Layouts;

static void add_type(Layouts *layouts, const Type *type, const char *lvalue);

/* The members of an anonymous member are named as the record's own. */
static void add_members(PlanLayout *layout, const Record *record, int64_t start)
{
    FOR_EACH (entry, record->members) {
        const Member *member = *entry;
        if (member->is_bit_field)
            continue;
        if (member->name)
            LIST_PUSH(layout->members, (PlanMember){member->name, start + member->offset});
        else
            add_members(layout, member->type->record, start + member->offset);
    }
}

static void add_record(Layouts *layouts, const Type *type, const char *lvalue)
{
    const Record *record = type->record;
    if (!record->is_complete || record->problem || record->function != layouts->function ||
        table_get(&layouts->seen, record))
        return;
    table_put(&layouts->seen, record, record);
    PlanLayout layout = {.lvalue = lvalue, .type = type_spelling(type), .size = record->size};
    add_members(&layout, record, 0);
    LIST_PUSH(layouts->list, layout);
    FOR_EACH (member, record->members) {
        if ((*member)->name)
            add_type(layouts, (*member)->type, arena_format("%s.%s", lvalue, (*member)->name));
    }
}

static void add_type(Layouts *layouts, const Type *type, const char *lvalue)
{
    if (type->qualifiers & QUALIFIER_ATOMIC)
        return;
    if (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY)
        add_type(layouts, type->base, arena_format("(*%s)", lvalue));
    else if (type_is_record(type))
        add_record(layouts, type, lvalue);
}

static bool add_named_record(Walker *walker, Expr *expr)
{
    Layouts *layouts = walker->context;
    const Type *type = expr->type;
    if (!type || !type_is_record(type) || table_get(&layouts->seen, type->record))
        return true;
    const Record *record = type->record;
    const char *keyword = type->kind == TYPE_UNION ? "union" : "struct";
    const char *name =
        record->tag ? arena_format("%s %s", keyword, record->tag) : record->typedef_name;
    if (name)
        add_record(layouts, type, arena_format("(*(%s *)0)", name));
    return true;
}

PlanLayoutList layouts_of_region(const DeviceConstruct *region)
{
    Layouts layouts = {.function = region->function};
    FOR_EACH (capture, region->captures) {
        if (capture->variable)
            add_type(&layouts, capture->variable->type, capture->variable->name);
    }
    return layouts.list;
}

PlanLayoutList layouts_of_file(const Decisions *decisions)
{
    Layouts layouts = {0};
    Walker walker = {.expr = add_named_record, .context = &layouts};
    FOR_EACH (region, decisions->regions)
        walk_stmt(&walker, (*region)->stmt);
    FOR_EACH (function, decisions->functions)
        walk_stmt(&walker, function->decl->definition->body);
    FOR_EACH (variable, decisions->variables) {
        if (variable->is_defined)
            add_type(&layouts, variable->decl->type, variable->decl->name);
    }
    return layouts.list;
}
