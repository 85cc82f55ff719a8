/* Derives a declarator's type from its specifiers, from the outermost derivation to the name. */
#include "ast/constant.h"
#include "base/arena.h"
#include "base/table.h"
#include "check/declaration.h"
#include "check/scope.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_TYPE_DEPTH = 256, MAX_PARAMETER_LEVELS = 100000 };

static const struct {
    const char *name;
    TypeKind kind;
} machine_modes[] = {
    {"QI", TYPE_SCHAR},    {"byte", TYPE_SCHAR}, {"HI", TYPE_SHORT},     {"SI", TYPE_INT},
    {"DI", TYPE_LONG},     {"word", TYPE_LONG},  {"pointer", TYPE_LONG}, {"TI", TYPE_INT128},
    {"HF", TYPE_FLOAT16},  {"SF", TYPE_FLOAT},   {"DF", TYPE_DOUBLE},    {"XF", TYPE_LDOUBLE},
    {"TF", TYPE_FLOAT128},
};

Declarator *declarator_new(const char *name, Site site)
{
    return NEW(Declarator, .name = name, .name_site = site, .end = site.span.end);
}

Declarator *declarator_derive(Declarator *declarator, Derivation derivation)
{
    LIST_PUSH(declarator->derivations, derivation);
    return declarator;
}

static Type *with_mode(Type *type, const char *mode)
{
    for (size_t i = 0; i < COUNT_OF(machine_modes); i++) {
        if (strcmp(mode, machine_modes[i].name) != 0)
            continue;
        TypeKind kind = type_kind_with_sign(machine_modes[i].kind, type_is_signed(type));
        return type_qualified(type_basic(kind), type->qualifiers);
    }
    return type_invalid(arena_format("the mode '%s' is not supported on the device", mode));
}

/* A vector wider than 16 bytes is placed by its size, whatever _Alignof says of it. */
static Type *vector_of(Type *element, int64_t size)
{
    const char *spelling = arena_format("%s __attribute__((vector_size(%" PRId64 ")))",
                                        type_spelling(type_basic(element->kind)), size);
    return NEW(Type, .kind = TYPE_OPAQUE, .qualifiers = element->qualifiers,
               .opaque = {intern(spelling), size, (int)size});
}

static Type *with_attributes(Type *type, const Attributes *attributes)
{
    if (attributes->problem)
        return type_invalid(attributes->problem);
    if (attributes->mode)
        type = with_mode(type, attributes->mode);
    if (attributes->vector_size && (type_is_integer(type) || type_is_floating(type)))
        type = vector_of(type, attributes->vector_size);
    return type;
}

static Type *variable_length_array(TypeName *name, Expr *length)
{
    Type *type = type_array(name->type, ARRAY_LENGTH_UNKNOWN);
    type->array.extent =
        NEW(Extent, .length = length ? convert_to(length, type_basic(TYPE_ULONG)) : NULL);
    if (length)
        LIST_PUSH(name->extents, type->array.extent);
    return type;
}

static Type *derive_array(Checker *checker, Location at, TypeName *name, const Derivation *step)
{
    Type *element = name->type;
    if (element->kind == TYPE_INVALID)
        return element;
    if (!type_is_complete(element) || element->kind == TYPE_FUNCTION)
        return type_invalid(check_problem(checker, at, "an array cannot hold elements of type '%s'",
                                          type_spelling(element)));
    if (step->is_unspecified_length)
        return variable_length_array(name, NULL);
    if (!step->length)
        return type_array(element, ARRAY_LENGTH_UNKNOWN);

    Expr *length = convert_to_value(step->length);
    int64_t count, size;
    if (expr_is_invalid(length))
        return length->type;
    if (!type_is_integer(length->type))
        return type_invalid(check_problem(checker, length->at,
                                          "the length of an array must be an integer, not '%s'",
                                          type_spelling(length->type)));
    if (!constant_integer(length, &count))
        return variable_length_array(name, length);
    if (count < 0 || __builtin_mul_overflow(count, type_size(element), &size) ||
        size > MAX_OBJECT_SIZE)
        return type_invalid(
            check_problem(checker, length->at, "the length of the array is negative or too large"));
    return type_array(element, count);
}

/* Typedefs can double a function's type at each step, and comparing two visits all of it. */
static Type *derive_function(Checker *checker, Location at, Type *result, const Derivation *step)
{
    if (result->kind == TYPE_ARRAY || result->kind == TYPE_FUNCTION)
        return type_invalid(
            check_problem(checker, at, "a function cannot return '%s'", type_spelling(result)));
    Type *function = parameters_function_type(step->parameters, result);
    int64_t levels = 0;
    FOR_EACH (parameter, function->function.parameters) {
        for (const Type *type = *parameter; type; type = type->base)
            levels += 1 + (type->kind == TYPE_FUNCTION ? type->function.parameter_levels : 0);
    }
    if (levels > MAX_PARAMETER_LEVELS)
        return type_invalid(check_problem(checker, at,
                                          "the parameters' types have more than %d levels in all",
                                          MAX_PARAMETER_LEVELS));
    function->function.parameter_levels = (int)levels;
    return function;
}

static Type *derive(Checker *checker, Location at, TypeName *name, const Derivation *step)
{
    if (step->kind == TYPE_POINTER)
        return type_qualified(type_pointer(name->type), step->qualifiers);
    if (step->kind == TYPE_ARRAY)
        return derive_array(checker, at, name, step);
    return derive_function(checker, at, name->type, step);
}

static size_t depth_of(const Type *type)
{
    size_t depth = 0;
    for (; type->base; type = type->base)
        depth++;
    return depth;
}

TypeName check_declarator(Checker *checker, Specifiers *specifiers, Declarator *declarator)
{
    attributes_merge(&declarator->attributes, &specifiers->attributes);
    TypeName name = {with_attributes(specifiers->type, &declarator->attributes),
                     specifiers->extents};
    specifiers->extents = (ExtentList){0};
    Location at = declarator->name ? declarator->name_site.at : specifiers->site.at;
    if (depth_of(name.type) + declarator->derivations.count > MAX_TYPE_DEPTH) {
        name.type = type_invalid(check_problem(
            checker, at, "the type has more than %d levels of pointers, arrays and functions",
            MAX_TYPE_DEPTH));
        return name;
    }
    for (size_t i = declarator->derivations.count; i-- > 0;)
        name.type = derive(checker, at, &name, &declarator->derivations.items[i]);
    return name;
}

TypeName *check_type_name(Checker *checker, Specifiers *specifiers, Declarator *declarator)
{
    TypeName name = check_declarator(checker, specifiers, declarator);
    if (declarator->attributes.alignment) {
        name.type = arena_copy(name.type, sizeof(Type));
        name.type->requested_alignment = declarator->attributes.alignment;
    }
    return arena_copy(&name, sizeof name);
}

Decl *declarator_decl(const Checker *checker, DeclKind kind, const Specifiers *specifiers,
                      const Declarator *declarator, TypeName name)
{
    Site site = declarator->name ? declarator->name_site : specifiers->site;
    return NEW(Decl, .kind = kind, .name = declarator->name, .at = site.at, .name_span = site.span,
               .span = {specifiers->site.span.begin, declarator->end}, .type = name.type,
               .extents = name.extents, .unit = checker->unit, .function = checker->function,
               .scope_depth = checker->context.scope->depth,
               .requested_alignment = declarator->attributes.alignment,
               .is_register = specifiers->words[WORD_REGISTER],
               .in_system_header = checker->in_system_header);
}
