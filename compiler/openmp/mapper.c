/* Mappers are found by name and record type, the innermost in scope first. */
#include "openmp/mapper.h"

#include "base/arena.h"
#include "base/table.h"
#include "openmp/clause.h"
#include "openmp/item.h"
#include "openmp/restrictions.h"
#include "openmp/syntax.h"

typedef struct {
    Pragma pragma;
    const Mapper *mapper;
} Declaration;

static LIST(Declaration) declarations;

static const Mapper *find_declared(const Pragma *place, const char *name, const Type *type)
{
    for (size_t i = declarations.count; i-- > 0;) {
        const Declaration *declaration = &declarations.items[i];
        const Mapper *mapper = declaration->mapper;
        if (mapper->name == name && mapper->type->record == type->record &&
            syntax_is_visible(&declaration->pragma, place))
            return mapper;
    }
    return NULL;
}

void mapper_declare(Directive *directive)
{
    Pragma pragma = directive->pragma, header;
    pragma_open_scope(&pragma);
    if (!syntax_parentheses(&pragma, &header))
        return;
    const char *name = intern("default");
    if (syntax_find(&header, ":") == header.tokens.next + 1) {
        name = cursor_take(&header.tokens)->text;
        cursor_take(&header.tokens);
    }
    Decl *variable = pragma_parse_declaration(&header);
    if (!variable || !syntax_expect_end(&header))
        return;
    if (!type_is_record(variable->type)) {
        error_at(variable->at, "a mapper is for a struct or a union, not '%s'",
                 type_spelling(variable->type));
        return;
    }
    variable->is_reference = true;
    pragma.scope = header.scope;
    directive->clauses = directive->written = clause_parse_list(&pragma, directive);
    restrictions_check(directive);
    Mapper *mapper = NEW(Mapper, name, variable->type, variable, directive->clauses);
    LIST_PUSH(declarations, (Declaration){directive->pragma, mapper});
}

static bool has_mapped_member(const Pragma *place, const Type *type)
{
    /* Nothing tells which member of a union holds a value. */
    if (type->kind != TYPE_STRUCT)
        return false;
    FOR_EACH (member, type->record->members)
        if (mapper_find(place, NULL, type_innermost_element((*member)->type)))
            return true;
    return false;
}

static void list_members(ItemList *members, const Pragma *place, const Item *record)
{
    if (record->element->kind != TYPE_STRUCT)
        return;
    FOR_EACH (member, record->element->record->members) {
        Item item = item_of_member(record, *member);
        if (!(*member)->name)
            list_members(members, place, &item);
        else if (type_is_complete(item.element) &&
                 mapper_find(place, NULL, type_innermost_element(item.element)))
            LIST_PUSH(*members, item);
    }
}

ItemList mapper_members(const Pragma *place, const Item *record)
{
    ItemList members = {0};
    list_members(&members, place, record);
    return members;
}

/* `map(record)`, which brings in the mappers of its members. */
static const Mapper *derive_from_members(const Pragma *place, Type *type)
{
    if (!has_mapped_member(place, type))
        return NULL;
    const char *name = intern(arena_format("ompicc_record_%d", type->record->at.line));
    Decl *variable = NEW(Decl, .kind = DECL_VARIABLE, .name = name, .at = place->at, .type = type);
    variable->is_reference = true;
    Item whole = item_of_variable(variable, place->at);
    whole.text = type_spelling(type);
    Clause map = clause_implied(CLAUSE_MAP, whole);
    map.keyword = KEYWORD_TOFROM;
    Mapper *mapper = NEW(Mapper, .name = intern("default"), .type = type, .variable = variable);
    LIST_PUSH(mapper->clauses, map);
    return mapper;
}

const Mapper *mapper_find(const Pragma *place, const char *name, Type *type)
{
    if (declarations.count == 0 || !type_is_record(type))
        return NULL;
    const char *default_name = intern("default");
    const Mapper *mapper = find_declared(place, name ? name : default_name, type);
    return mapper || (name && name != default_name) ? mapper : derive_from_members(place, type);
}
