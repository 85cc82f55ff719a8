/* Assertions that the host compiler lays out records as the front end did, for every record that
 * device code uses. A flag or an attribute that we misjudge then stops the build, where it would
 * have scrambled mapped data. */
#include "ast/walk.h"
#include "base/text.h"
#include "splice/splicer.h"

typedef struct {
    FILE *out;
    const char *separator;
    const Decl *function; /* Whose records are to be asserted, or NULL for those at file scope. */
    Table seen;
} Layouts;

static void assert_type(Layouts *layouts, const Type *type, const char *lvalue);

/* The members of an anonymous member are named as the record's own. */
static void assert_offsets(FILE *out, const Record *record, const char *lvalue, int64_t start)
{
    FOR_EACH (entry, record->members) {
        const Member *member = *entry;
        if (member->is_bit_field)
            continue;
        if (member->name)
            fprintf(out, " && __builtin_offsetof(__typeof__(%s), %s) == %ld", lvalue, member->name,
                    start + member->offset);
        else
            assert_offsets(out, member->type->record, lvalue, start + member->offset);
    }
}

static void assert_record(Layouts *layouts, const Type *type, const char *lvalue)
{
    const Record *record = type->record;
    if (!record->is_complete || record->problem || record->function != layouts->function ||
        table_get(&layouts->seen, record))
        return;
    table_put(&layouts->seen, record, record);
    const char *message = arena_format(
        "the host and the device would lay out '%s' differently; look for a flag or an attribute "
        "that changes layouts",
        type_spelling(type));
    fprintf(layouts->out, "_Static_assert(sizeof(%s) == %ld", lvalue, record->size);
    assert_offsets(layouts->out, record, lvalue, 0);
    fprintf(layouts->out, ", %s);%s", splicer_literal(message), layouts->separator);
    FOR_EACH (member, record->members) {
        if ((*member)->name)
            assert_type(layouts, (*member)->type, arena_format("%s.%s", lvalue, (*member)->name));
    }
}

static void assert_type(Layouts *layouts, const Type *type, const char *lvalue)
{
    if (type->qualifiers & QUALIFIER_ATOMIC)
        return;
    if (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY)
        assert_type(layouts, type->base, arena_format("(*%s)", lvalue));
    else if (type_is_record(type))
        assert_record(layouts, type, lvalue);
}

static bool assert_named_record(Walker *walker, Expr *expr)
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
        assert_record(layouts, type, arena_format("(*(%s *)0)", name));
    return true;
}

void write_local_layouts(Splicer *splicer, const DeviceConstruct *region)
{
    Text text;
    Layouts layouts = {.out = text_open(&text), .separator = " ", .function = region->function};
    FOR_EACH (capture, region->captures) {
        if (capture->variable)
            assert_type(&layouts, capture->variable->type, capture->variable->name);
    }
    if (*text_close(&text))
        writer_line(&splicer->writer, "%s", text.bytes);
}

void write_file_layouts(FILE *out, const Plan *plan)
{
    Layouts layouts = {.out = out, .separator = "\n"};
    Walker walker = {.expr = assert_named_record, .context = &layouts};
    FOR_EACH (region, plan->regions)
        walk_stmt(&walker, (*region)->stmt);
    FOR_EACH (function, plan->functions)
        walk_stmt(&walker, function->decl->definition->body);
    FOR_EACH (variable, plan->variables) {
        if (variable->is_defined)
            assert_type(&layouts, variable->decl->type, variable->decl->name);
    }
}
