/* Declares variables, functions and typedefs. All declarations of a name with linkage are merged
 * into one Decl. Whether they agree is left to the host compiler. */
#include "check/declaration.h"

#include "ast/constant.h"
#include "base/arena.h"
#include "check/scope.h"
#include "check/signature.h"

static void bind(Checker *checker, Decl *decl)
{
    scope_bind(checker, checker->context.scope, SPACE_ORDINARY, decl->name, decl);
}

static void name_type(Decl *decl)
{
    Type *type = arena_copy(decl->type, sizeof(Type));
    type->typedef_name = decl->name;
    if (decl->requested_alignment)
        type->requested_alignment = decl->requested_alignment;
    if (type_is_record(type) && !type->record->typedef_name)
        type->record->typedef_name = decl->name;
    decl->type = type;
}

/* Whether `later` says more than `earlier`, so that it is their composite type. */
static bool is_more_complete(const Type *later, const Type *earlier)
{
    if (later->kind == TYPE_FUNCTION && earlier->kind == TYPE_FUNCTION)
        return later->function.has_prototype && !earlier->function.has_prototype;
    return later->kind != TYPE_INVALID &&
           (earlier->kind == TYPE_INVALID || !type_is_complete(earlier));
}

static void merge(Decl *entity, const Decl *later)
{
    if (later->definition || entity->is_implicit ||
        (!entity->definition && is_more_complete(later->type, entity->type)))
        entity->type = later->type;
    if (later->is_defined && !entity->initializer) {
        entity->at = later->at;
        entity->span = later->span;
        entity->name_span = later->name_span;
    }
    if (later->requested_alignment > entity->requested_alignment)
        entity->requested_alignment = later->requested_alignment;
    if (later->definition && later->definition->is_gnu_inline)
        entity->is_inline_only = later->is_inline_only;
    else if (later->scope_depth == 0 && !(entity->definition && entity->definition->is_gnu_inline))
        entity->is_inline_only &= later->is_inline_only;
    else if (later->definition)
        entity->is_inline_only = false;
    entity->definition = later->definition ? later->definition : entity->definition;
    entity->symbol = later->symbol ? later->symbol : entity->symbol;
    entity->alias = later->alias ? later->alias : entity->alias;
    entity->is_defined |= later->is_defined;
    entity->is_inline |= later->is_inline;
    entity->is_weak |= later->is_weak;
    entity->is_noreturn |= later->is_noreturn;
    entity->is_implicit = false;
}

static Decl *add_entity(Checker *checker, Decl *decl)
{
    decl->function = NULL;
    decl->scope_depth = 0;
    table_put(&checker->unit->names->linked, decl->name, decl);
    LIST_PUSH(checker->unit->decls, decl);
    return decl;
}

/* Each overload is an entity of its own, under a name that the user cannot write. */
static Decl *add_overload(Checker *checker, Decl *first, Decl *decl)
{
    int count = 0;
    for (Decl *other = first;; other = other->next_overload) {
        count++;
        if (type_compatible(other->type, decl->type)) {
            merge(other, decl);
            return other;
        }
        if (!other->next_overload) {
            decl->name = intern(arena_format("%s$%d", decl->name, count));
            return other->next_overload = add_entity(checker, decl);
        }
    }
}

/* GNU C lets a real definition follow one that is only for inlining. */
static bool is_second_definition(const Decl *entity, const Decl *decl)
{
    return decl->definition && entity->definition && !entity->definition->is_gnu_inline &&
           !decl->in_system_header;
}

static Decl *link_entity(Checker *checker, Decl *decl, bool is_overloadable)
{
    Decl *entity = table_get(&checker->unit->names->linked, decl->name);
    if (!entity || entity->kind != decl->kind)
        entity = add_entity(checker, decl);
    else if (is_overloadable)
        return add_overload(checker, entity, decl);
    else if (is_second_definition(entity, decl))
        error_at(decl->at, "'%s' is already defined, on line %d of %s", decl->name, entity->at.line,
                 entity->at.file);
    else
        merge(entity, decl);
    bind(checker, entity);
    return entity;
}

/* C11 6.7.4p7. GNU C89 has `extern inline` and `inline` the other way round. */
static void set_function_properties(const Checker *checker, Decl *decl,
                                    const Specifiers *specifiers, const Attributes *attributes)
{
    const unsigned char *words = specifiers->words;
    bool is_gnu = attributes->is_gnu_inline || checker->unit->names->dialect.has_gnu_inline;
    decl->is_noreturn = words[WORD_NORETURN] || attributes->is_noreturn;
    decl->is_inline = words[WORD_INLINE];
    decl->is_inline_only =
        decl->is_inline && !words[WORD_STATIC] && is_gnu == (words[WORD_EXTERN] > 0);
    if (decl->definition)
        decl->definition->is_gnu_inline = is_gnu && decl->is_inline;
}

static void set_storage(Decl *decl, const Specifiers *specifiers)
{
    const unsigned char *words = specifiers->words;
    bool is_variable = decl->kind == DECL_VARIABLE;
    if (decl->scope_depth == 0)
        decl->linkage =
            words[WORD_STATIC] || words[WORD_CONSTEXPR] ? LINKAGE_INTERNAL : LINKAGE_EXTERNAL;
    else if (words[WORD_EXTERN] || !is_variable)
        decl->linkage = LINKAGE_EXTERNAL;
    if (words[WORD_THREAD_LOCAL])
        decl->storage = STORAGE_THREAD;
    else if (words[WORD_STATIC] || decl->linkage != LINKAGE_NONE)
        decl->storage = STORAGE_STATIC;
    decl->is_defined = is_variable ? !words[WORD_EXTERN] : decl->definition != NULL;
}

/* Such a function is for the record that its first parameter points at. */
static Decl *note_special(Decl *function, const Attributes *attributes)
{
    const Type *type = function->type;
    if (attributes->special && type->kind == TYPE_FUNCTION && type->function.parameters.count) {
        const Type *object = type->function.parameters.items[0]->base;
        if (object && type_is_record(object))
            object->record->special[attributes->special] = function;
    }
    return function;
}

static Decl *declare(Checker *checker, Specifiers *specifiers, Declarator *declarator,
                     FunctionDefinition *definition)
{
    TypeName name = check_declarator(checker, specifiers, declarator);
    const Attributes *attributes = &declarator->attributes;
    DeclKind kind = specifiers->words[WORD_TYPEDEF]    ? DECL_TYPEDEF
                    : name.type->kind == TYPE_FUNCTION ? DECL_FUNCTION
                                                       : DECL_VARIABLE;
    Decl *decl = declarator_decl(checker, kind, specifiers, declarator, name);
    if (kind == DECL_TYPEDEF) {
        name_type(decl);
        bind(checker, decl);
        return decl;
    }
    decl->symbol = declarator->symbol;
    decl->alias = attributes->alias;
    decl->label = attributes->label;
    decl->is_reference = attributes->is_reference;
    decl->cleanup = attributes->cleanup;
    decl->is_weak = attributes->is_weak;
    if (kind == DECL_FUNCTION) {
        decl->definition = definition;
        set_function_properties(checker, decl, specifiers, attributes);
    }
    set_storage(decl, specifiers);
    if (decl->storage != STORAGE_AUTOMATIC && type_is_variable_length(decl->type))
        decl->type = type_invalid(
            check_problem(checker, decl->at, "the length of '%s' must be a constant", decl->name));
    if (decl->linkage != LINKAGE_NONE)
        return note_special(link_entity(checker, decl, attributes->is_overloadable), attributes);
    if (scope_find_innermost(checker, SPACE_ORDINARY, decl->name))
        check_problem(checker, decl->at, "'%s' is already declared in this block", decl->name);
    if (!specifiers_deduce_type(checker, specifiers))
        bind(checker, decl);
    return decl;
}

Declaration *declaration_add(Checker *checker, Declaration *declaration, Declarator *declarator)
{
    checker->unfinished = declare(checker, declaration->specifiers, declarator, NULL);
    LIST_PUSH(declaration->decls, checker->unfinished);
    return declaration;
}

static void remember_constant(Decl *decl)
{
    const Initializer *initializer = decl->initializer;
    Constant value;
    if ((decl->type->qualifiers & ~QUALIFIER_RESTRICT) == QUALIFIER_CONST && !decl->is_weak &&
        type_is_scalar(decl->type) && initializer->items.count == 1 &&
        constant_evaluate(initializer->items.items[0].value, &value))
        decl->initializer->constant = arena_copy(&value, sizeof value);
}

Declaration *declaration_initialize(Checker *checker, Declaration *declaration,
                                    WrittenInitializer *written)
{
    Decl *decl = LIST_LAST(declaration->decls);
    checker->unfinished = NULL;
    if (decl->kind != DECL_VARIABLE) {
        check_problem(checker, written->site.at, "'%s' cannot have an initializer", decl->name);
        return declaration;
    }
    if (written->value && specifiers_deduce_type(checker, declaration->specifiers)) {
        decl->type = type_qualified(value_type_of(written->value), decl->type->qualifiers);
        bind(checker, decl);
    }
    decl->initializer = check_initializer(checker, &decl->type, written);
    decl->is_defined = true;
    if (decl->storage != STORAGE_AUTOMATIC)
        fold_static_calls(decl->initializer);
    remember_constant(decl);
    return declaration;
}

Declaration *declaration_finish(Checker *checker, Declaration *declaration)
{
    checker->unfinished = NULL;
    FOR_EACH (each, declaration->decls) {
        Decl *decl = *each;
        if (decl->kind == DECL_VARIABLE && decl->linkage == LINKAGE_NONE &&
            !type_is_complete(decl->type))
            decl->type =
                type_invalid(check_problem(checker, decl->at, "'%s' has the incomplete type '%s'",
                                           decl->name, type_spelling(decl->type)));
    }
    return declaration;
}

/* An old-style definition is given a prototype, so that calls convert their arguments for it. */
Decl *declare_function_definition(Checker *checker, Specifiers *specifiers, Declarator *declarator)
{
    Parameters *parameters = declarator->derivations.items[0].parameters;
    parameters->has_prototype = true;
    FunctionDefinition *definition = NEW(FunctionDefinition, .parameters = parameters->decls);
    Decl *function = declare(checker, specifiers, declarator, definition);
    FOR_EACH (parameter, parameters->decls)
        (*parameter)->function = function;
    return function->definition == definition ? function : NULL;
}

Decl *declare_implicit_function(Checker *checker, Site site, const char *name)
{
    Decl *entity = table_get(&checker->unit->names->linked, name);
    if (entity)
        return entity;
    Type *type = builtin_signature(name);
    if (!type)
        type = NEW(Type, .kind = TYPE_FUNCTION, .base = type_basic(TYPE_INT));
    return add_entity(checker, NEW(Decl, .kind = DECL_FUNCTION, .name = name, .at = site.at,
                                   .span = site.span, .name_span = site.span, .type = type,
                                   .unit = checker->unit, .storage = STORAGE_STATIC,
                                   .linkage = LINKAGE_EXTERNAL, .is_implicit = true));
}

static const char *describe_unread(const char *name, Problem problem)
{
    return check_origin(
        problem.at, arena_format("cannot read the declaration of '%s': %s", name, problem.message));
}

void declaration_abandon(Checker *checker, Problem problem)
{
    Decl *decl = checker->unfinished;
    checker->unfinished = NULL;
    if (!decl || decl->kind != DECL_VARIABLE || decl->initializer)
        return;
    Expr *value =
        check_unsupported((Site){decl->at, decl->span}, describe_unread(decl->name, problem));
    decl->initializer = NEW(Initializer, .span = decl->span);
    LIST_PUSH(decl->initializer->items, (InitializerItem){.type = value->type, .value = value});
    if (!type_is_complete(decl->type))
        decl->type = value->type;
}

void declare_invalid(Checker *checker, Site site, const char *name, DeclKind kind, Problem problem)
{
    const char *message = describe_unread(name, problem);
    bind(checker, NEW(Decl, .kind = kind, .name = name, .at = site.at, .span = site.span,
                      .name_span = site.span, .type = type_invalid(message), .unit = checker->unit,
                      .function = checker->function, .scope_depth = checker->context.scope->depth));
}

void check_static_assertion(Checker *checker, Expr *condition, const Expr *message)
{
    int64_t value;
    if (!check_integer_constant(checker, condition, "a static assertion", &value) && !value)
        check_problem(checker, condition->at, "the static assertion failed: %s",
                      expr_spelling(message ? message : condition));
}
