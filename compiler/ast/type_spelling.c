/* Spells a type for a message. A declarator is built from the inside out, around an absent name. */
#include "ast/expr.h"
#include "base/arena.h"

#include <inttypes.h>

#define BASIC_SPELLING(name, spelling, size) [TYPE_##name] = (spelling),
static const char *const basic_spellings[] = {
    BASIC_SPELLING(VOID, "void", ) INTEGER_TYPES(BASIC_SPELLING) FLOATING_TYPES(BASIC_SPELLING)};

static const char *joined(const char *left, const char *right)
{
    return arena_format("%s%s%s", left, *left && *right ? " " : "", right);
}

static const char *qualifiers_spelling(unsigned qualifiers)
{
    static const char *const words[] = {"const", "volatile", "restrict", "_Atomic"};
    const char *text = "";
    for (size_t bit = 0; bit < COUNT_OF(words); bit++) {
        if (qualifiers & (1U << bit))
            text = joined(text, words[bit]);
    }
    return text;
}

static const char *tagged(const char *keyword, const char *tag)
{
    return joined(keyword, tag ? tag : "<anonymous>");
}

static const char *specifier_spelling(const Type *type)
{
    if (type->typedef_name)
        return type->typedef_name;
    if (type_is_integer(type) && type->enumeration)
        return tagged("enum", type->enumeration->tag);
    if (type_is_record(type))
        return tagged(type->kind == TYPE_STRUCT ? "struct" : "union", type->record->tag);
    if (type->kind == TYPE_COMPLEX)
        return joined(basic_spellings[type->base->kind], "_Complex");
    if (type->kind == TYPE_OPAQUE)
        return type->opaque.spelling;
    return type->kind == TYPE_INVALID ? "<unknown type>" : basic_spellings[type->kind];
}

static const char *length_spelling(const Type *array)
{
    const Extent *extent = array->array.extent;
    if (extent)
        return extent->length ? expr_spelling(extent->length) : "*";
    if (array->array.length == ARRAY_LENGTH_UNKNOWN)
        return "";
    return arena_format("%" PRId64, array->array.length);
}

static const char *parameters_spelling(const Type *function)
{
    const char *text = "";
    FOR_EACH (parameter, function->function.parameters)
        text = arena_format("%s%s%s", text, *text ? ", " : "", type_spelling(*parameter));
    if (function->function.is_variadic)
        return arena_format("%s%s...", text, *text ? ", " : "");
    return !*text && function->function.has_prototype ? "void" : text;
}

const char *type_spelling(const Type *type)
{
    const char *declarator = "";
    for (; !type->typedef_name && type->base && type->kind != TYPE_COMPLEX; type = type->base) {
        if (type->kind == TYPE_POINTER) {
            declarator =
                arena_format("*%s", joined(qualifiers_spelling(type->qualifiers), declarator));
            continue;
        }
        if (*declarator == '*')
            declarator = arena_format("(%s)", declarator);
        if (type->kind == TYPE_ARRAY)
            declarator = arena_format("%s[%s]", declarator, length_spelling(type));
        else
            declarator = arena_format("%s(%s)", declarator, parameters_spelling(type));
    }
    const char *specifiers =
        joined(qualifiers_spelling(type->qualifiers), specifier_spelling(type));
    return *declarator == '[' ? arena_format("%s%s", specifiers, declarator)
                              : joined(specifiers, declarator);
}
