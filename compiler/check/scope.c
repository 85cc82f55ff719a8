#include "check/scope.h"

#include "base/arena.h"

typedef struct {
    void *entity;
    const char *position; /* NULL for a predefined name. */
} Binding;

/* Types that only the host computes with. We run on the host, so our va_list is the user's. */
static const struct {
    const char *name;
    int size, alignment;
} opaque_types[] = {
    {"__builtin_va_list", sizeof(va_list), _Alignof(va_list)},
    {"__bf16", 2, 2},
    {"_Decimal32", 4, 4},
    {"_Decimal64", 8, 8},
    {"_Decimal128", 16, 16},
};

/* Before C23 a program may declare `bool`, `true` and `false` itself, which hides these. */
static const struct {
    const char *name;
    DeclKind kind;
    TypeKind type;
    int value;
} predefined_names[] = {
    {"__int128_t", DECL_TYPEDEF, TYPE_INT128, 0}, {"__uint128_t", DECL_TYPEDEF, TYPE_UINT128, 0},
    {"__fp16", DECL_TYPEDEF, TYPE_FLOAT16, 0},    {"bool", DECL_TYPEDEF, TYPE_BOOL, 0},
    {"false", DECL_ENUMERATOR, TYPE_BOOL, 0},     {"true", DECL_ENUMERATOR, TYPE_BOOL, 1},
};

void scope_predefine(Unit *unit, Decl *decl)
{
    Table *bindings = &unit->scope->parent->bindings[SPACE_ORDINARY];
    table_put(bindings, decl->name, NEW(Binding, .entity = decl));
}

static void predefine(Unit *unit, const char *name, DeclKind kind, Type *type, int value)
{
    Decl *decl = NEW(Decl, .kind = kind, .name = intern(name), .type = type, .value = value,
                     .in_system_header = true);
    scope_predefine(unit, decl);
}

void scope_begin_unit(Unit *unit)
{
    unit->scope = scope_new(NEW(Scope, .depth = -1));
    unit->names = arena_alloc(sizeof(Names));
    for (size_t i = 0; i < COUNT_OF(opaque_types); i++) {
        Type *type = NEW(Type, .kind = TYPE_OPAQUE,
                         .opaque = {intern(opaque_types[i].name), opaque_types[i].size,
                                    opaque_types[i].alignment});
        /* The host's va_list is a struct, which -fpack-struct packs like any other. */
        if (i == 0 && layout_options.pack_struct &&
            layout_options.pack_struct < type->opaque.alignment)
            type->opaque.alignment = layout_options.pack_struct;
        predefine(unit, opaque_types[i].name, DECL_TYPEDEF, type, 0);
    }
    for (size_t i = 0; i < COUNT_OF(predefined_names); i++)
        predefine(unit, predefined_names[i].name, predefined_names[i].kind,
                  type_basic(predefined_names[i].type), predefined_names[i].value);
    predefine(unit, "nullptr", DECL_ENUMERATOR, type_pointer(type_basic(TYPE_VOID)), 0);
}

Scope *scope_new(Scope *parent)
{
    return NEW(Scope, .parent = parent, .depth = parent->depth + 1);
}

void scope_open(Checker *checker)
{
    checker->context.scope = scope_new(checker->context.scope);
}

void scope_close(Checker *checker)
{
    checker->context.scope = checker->context.scope->parent;
}

void scope_bind(const Checker *checker, Scope *scope, NameSpace space, const char *name,
                void *entity)
{
    Binding *earlier = table_get(&scope->bindings[space], name);
    if (earlier) {
        earlier->entity = entity;
        return;
    }
    table_put(&scope->bindings[space], name, NEW(Binding, entity, checker->position));
    if (space == SPACE_ORDINARY)
        LIST_PUSH(scope->ordinary_names, name);
}

void *scope_find_in(const Checker *checker, const Scope *scope, NameSpace space, const char *name)
{
    const Binding *binding = table_get(&scope->bindings[space], name);
    if (!binding || (binding->position && binding->position > checker->position))
        return NULL;
    return binding->entity;
}

void *scope_find_innermost(const Checker *checker, NameSpace space, const char *name)
{
    return scope_find_in(checker, checker->context.scope, space, name);
}

void *scope_find(const Checker *checker, NameSpace space, const char *name)
{
    for (const Scope *scope = checker->context.scope; scope; scope = scope->parent) {
        void *entity = scope_find_in(checker, scope, space, name);
        if (entity)
            return entity;
    }
    return NULL;
}

Decl *unit_lookup(const Unit *unit, const char *name)
{
    const Binding *binding = table_get(&unit->scope->bindings[SPACE_ORDINARY], name);
    return binding ? binding->entity : table_get(&unit->names->linked, name);
}

Decl *unit_resolve_alias(Decl *decl)
{
    /* The host compiler reports a cycle. */
    for (size_t steps = 0; decl->alias && steps < decl->unit->decls.count; steps++) {
        Decl *target = unit_lookup(decl->unit, intern(decl->alias));
        if (!target || target->kind != decl->kind)
            break;
        decl = target;
    }
    return decl;
}
