/* Turns a list of declaration specifiers into a type. */
#include "base/arena.h"
#include "check/declaration.h"
#include "check/scope.h"

#include <limits.h>

enum { MAX_ALIGNMENT = 1 << 28 };

Specifiers *specifiers_add_word(Specifiers *specifiers, SpecifierWord word)
{
    if (specifiers->words[word] < UCHAR_MAX)
        specifiers->words[word]++;
    return specifiers;
}

Specifiers *specifiers_add_type(Specifiers *specifiers, const TypeName *name)
{
    specifiers->has_second_type |= specifiers->type != NULL;
    if (!specifiers->type)
        specifiers->type = name->type;
    specifiers->extents = name->extents;
    return specifiers;
}

void attributes_add_alignment(Checker *checker, Attributes *attributes, Expr *alignment)
{
    int64_t value = 0;
    const char *problem = check_integer_constant(checker, alignment, "an alignment", &value);
    if (!problem && (value < 0 || value > MAX_ALIGNMENT || (value & (value - 1)) != 0))
        problem = check_problem(checker, alignment->at, "an alignment must be a power of two");
    if (problem)
        attributes->problem = problem;
    else if (value > attributes->alignment)
        attributes->alignment = (int)value;
}

Specifiers *specifiers_add_modifier(Checker *checker, Specifiers *specifiers, Modifier modifier)
{
    specifiers->qualifiers |= modifier.qualifier;
    if (modifier.alignment)
        attributes_add_alignment(checker, &specifiers->attributes, modifier.alignment);
    return modifier.is_word ? specifiers_add_word(specifiers, modifier.word) : specifiers;
}

void attributes_merge(Attributes *into, const Attributes *from)
{
    if (from->alignment > into->alignment)
        into->alignment = from->alignment;
    into->vector_size = from->vector_size ? from->vector_size : into->vector_size;
    into->mode = from->mode ? from->mode : into->mode;
    into->alias = from->alias ? from->alias : into->alias;
    into->label = from->label ? from->label : into->label;
    into->special = from->special ? from->special : into->special;
    into->is_reference |= from->is_reference;
    into->cleanup = from->cleanup ? from->cleanup : into->cleanup;
    into->problem = from->problem ? from->problem : into->problem;
    into->is_packed |= from->is_packed;
    into->is_weak |= from->is_weak;
    into->is_noreturn |= from->is_noreturn;
    into->is_gnu_inline |= from->is_gnu_inline;
    into->is_overloadable |= from->is_overloadable;
}

/* Applies `short`, `long`, `signed` and `unsigned`. Returns NULL if they do not suit `type`. */
static Type *with_size_and_sign(Type *type, const unsigned char *words)
{
    int shorts = words[WORD_SHORT], longs = words[WORD_LONG];
    int signs = words[WORD_SIGNED] + words[WORD_UNSIGNED];
    if (!shorts && !longs && !signs)
        return type;
    TypeKind kind = type->kind;
    if (kind == TYPE_DOUBLE && longs == 1 && !shorts && !signs)
        return type_basic(TYPE_LDOUBLE);
    if (!type_is_integer(type) || kind == TYPE_BOOL || signs > 1 || longs + 2 * shorts > 2 ||
        (kind != TYPE_INT && (shorts || longs)))
        return NULL;
    if (shorts || longs)
        kind = shorts ? TYPE_SHORT : longs == 1 ? TYPE_LONG : TYPE_LLONG;
    return type_basic(type_kind_with_sign(kind, !words[WORD_UNSIGNED]));
}

bool specifiers_deduce_type(const Checker *checker, const Specifiers *specifiers)
{
    return specifiers->words[WORD_AUTO_TYPE] ||
           (specifiers->words[WORD_AUTO] && checker->unit->names->dialect.is_c23 &&
            specifiers->is_type_absent);
}

static const char *describe_conflict(const Type *first)
{
    bool is_tagged = type_is_record(first) || (type_is_integer(first) && first->enumeration);
    if (is_tagged && !first->typedef_name)
        return arena_format("another type follows '%s'; is a ';' missing after its '}'?",
                            type_spelling(first));
    return "these type specifiers cannot be combined";
}

Specifiers *check_specifiers(Checker *checker, Site site, Specifiers *specifiers)
{
    const unsigned char *words = specifiers->words;
    Type *type = specifiers->type;
    bool has_modifier =
        words[WORD_SHORT] || words[WORD_LONG] || words[WORD_SIGNED] || words[WORD_UNSIGNED];
    specifiers->site = site;
    specifiers->is_type_absent = !type && !has_modifier && !words[WORD_COMPLEX];
    if (!type)
        type = type_basic(words[WORD_COMPLEX] && !has_modifier ? TYPE_DOUBLE : TYPE_INT);
    Type *named = type;
    type = specifiers->has_second_type ? NULL : with_size_and_sign(named, words);
    if (!type)
        type = type_invalid(check_problem(checker, site.at, "%s", describe_conflict(named)));
    else if (words[WORD_COMPLEX])
        type = type_is_floating(type) || (type_is_integer(type) && type_size(type) <= 8)
                   ? type_complex(type)
                   : type_invalid("this complex type is not supported on the device");
    specifiers->type = type_qualified(type, specifiers->qualifiers |
                                                (words[WORD_CONSTEXPR] ? QUALIFIER_CONST : 0));
    return specifiers;
}

TypeName *check_typedef_name(const Checker *checker, const char *name)
{
    const Decl *decl = scope_find(checker, SPACE_ORDINARY, name);
    return NEW(TypeName, .type = decl->type);
}

TypeName *check_typeof(const TypeName *name, bool is_unqualified)
{
    return NEW(TypeName, is_unqualified ? type_unqualified(name->type) : name->type, name->extents);
}

TypeName *check_atomic_specifier(const TypeName *name)
{
    return NEW(TypeName, type_qualified(name->type, QUALIFIER_ATOMIC), name->extents);
}
