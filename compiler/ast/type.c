/* Makes types, and answers what C says about them on an LP64 host. */
#include "ast/type.h"

#include "base/arena.h"

#include <limits.h>

enum { POINTER_SIZE = 8, LARGEST_ATOMIC = 16 };

LayoutOptions layout_options = {.char_is_unsigned = CHAR_MIN == 0};

#define BASIC_TYPE(name, spelling, size) [TYPE_##name] = {.kind = TYPE_##name},
static Type basic_types[] = {BASIC_TYPE(VOID, , ) INTEGER_TYPES(BASIC_TYPE)
                                 FLOATING_TYPES(BASIC_TYPE)};

#define BASIC_SIZE(name, spelling, size) [TYPE_##name] = (size),
static const int basic_sizes[] = {BASIC_SIZE(VOID, , 1) INTEGER_TYPES(BASIC_SIZE)
                                      FLOATING_TYPES(BASIC_SIZE)};

static const struct {
    TypeKind with_sign, without_sign;
} sign_pairs[] = {
    {TYPE_SCHAR, TYPE_UCHAR}, {TYPE_SHORT, TYPE_USHORT}, {TYPE_INT, TYPE_UINT},
    {TYPE_LONG, TYPE_ULONG},  {TYPE_LLONG, TYPE_ULLONG}, {TYPE_INT128, TYPE_UINT128},
};

Type *type_basic(TypeKind kind)
{
    return &basic_types[kind];
}

Type *type_complex(Type *part)
{
    return NEW(Type, .kind = TYPE_COMPLEX, .base = type_basic(part->kind));
}

Type *type_pointer(Type *target)
{
    return NEW(Type, .kind = TYPE_POINTER, .base = target);
}

Type *type_array(Type *element, int64_t length)
{
    return NEW(Type, .kind = TYPE_ARRAY, .base = element, .array.length = length);
}

Type *type_invalid(const char *problem)
{
    return NEW(Type, .kind = TYPE_INVALID, .problem = problem);
}

static Type *with_qualifiers(Type *type, unsigned qualifiers)
{
    unsigned present = type_qualifiers(type);
    if (present == qualifiers)
        return type;
    Type *copy = arena_copy(type, sizeof *type);
    if (type->kind == TYPE_ARRAY)
        copy->base = with_qualifiers(type->base, qualifiers);
    else
        copy->qualifiers = qualifiers;
    if (present & ~qualifiers & QUALIFIER_ATOMIC)
        copy->typedef_name = NULL;
    return copy;
}

Type *type_qualified(Type *type, unsigned added)
{
    return with_qualifiers(type, type_qualifiers(type) | added);
}

Type *type_unqualified(Type *type)
{
    return with_qualifiers(type, 0);
}

Type *type_innermost_element(Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->base;
    return type;
}

unsigned type_qualifiers(const Type *type)
{
    return type_innermost_element((Type *)type)->qualifiers;
}

bool type_is_integer(const Type *type)
{
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_UINT128;
}

bool type_is_signed(const Type *type)
{
    if (type->kind == TYPE_CHAR)
        return !layout_options.char_is_unsigned;
    return type_kind_with_sign(type->kind, false) != type->kind;
}

bool type_is_floating(const Type *type)
{
    return type->kind >= TYPE_FLOAT16 && type->kind <= TYPE_FLOAT128;
}

bool type_is_complex_integer(const Type *type)
{
    return type->kind == TYPE_COMPLEX && type_is_integer(type->base);
}

bool type_is_arithmetic(const Type *type)
{
    return type_is_integer(type) || type_is_floating(type) || type->kind == TYPE_COMPLEX;
}

bool type_is_scalar(const Type *type)
{
    return type_is_arithmetic(type) || type->kind == TYPE_POINTER;
}

bool type_is_record(const Type *type)
{
    return type->kind == TYPE_STRUCT || type->kind == TYPE_UNION;
}

bool type_is_complete(const Type *type)
{
    for (; type->kind == TYPE_ARRAY; type = type->base) {
        if (type->array.length == ARRAY_LENGTH_UNKNOWN && !type->array.extent)
            return false;
    }
    return type_is_record(type) ? type->record->is_complete : type->kind != TYPE_VOID;
}

bool type_is_variable_length(const Type *type)
{
    for (; type->kind == TYPE_ARRAY; type = type->base) {
        if (type->array.extent)
            return true;
    }
    return false;
}

bool type_is_variably_modified(const Type *type)
{
    for (; type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER; type = type->base) {
        if (type->kind == TYPE_ARRAY && type->array.extent)
            return true;
    }
    return false;
}

const char *type_problem(const Type *type)
{
    type = type_innermost_element((Type *)type);
    if (type_is_record(type))
        return type->record->problem;
    return type->kind == TYPE_INVALID ? type->problem : NULL;
}

int64_t type_size(const Type *type)
{
    if (type->kind < TYPE_COMPLEX)
        return basic_sizes[type->kind];
    if (type_is_record(type))
        return type->record->size;
    if (type->kind == TYPE_ARRAY)
        return type->array.length > 0 ? type->array.length * type_size(type->base) : 0;
    if (type->kind == TYPE_COMPLEX)
        return 2 * type_size(type->base);
    if (type->kind == TYPE_OPAQUE)
        return type->opaque.size;
    return type->kind == TYPE_POINTER ? POINTER_SIZE : 1;
}

static int natural_alignment(const Type *type)
{
    if (type_is_record(type))
        return type->record->is_complete ? type->record->alignment : 1;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_COMPLEX)
        return type_alignment(type->base);
    return type->kind == TYPE_OPAQUE ? type->opaque.alignment : (int)type_size(type);
}

int type_alignment(const Type *type)
{
    if (type->requested_alignment)
        return type->requested_alignment;
    int alignment = natural_alignment(type);
    if (type->qualifiers & QUALIFIER_ATOMIC) {
        int64_t size = type_size(type);
        if (size > alignment && size <= LARGEST_ATOMIC && (size & (size - 1)) == 0)
            return (int)size;
    }
    return alignment;
}

static bool parameters_compatible(const Type *a, const Type *b)
{
    if (!a->function.has_prototype || !b->function.has_prototype)
        return true;
    if (a->function.is_variadic != b->function.is_variadic ||
        a->function.parameters.count != b->function.parameters.count)
        return false;
    for (size_t i = 0; i < a->function.parameters.count; i++) {
        if (!type_compatible(a->function.parameters.items[i], b->function.parameters.items[i]))
            return false;
    }
    return true;
}

/* Compares what two types of one kind hold besides their `base`. */
static bool details_compatible(const Type *a, const Type *b)
{
    if (type_is_integer(a))
        return !a->enumeration || !b->enumeration || a->enumeration == b->enumeration;
    if (type_is_record(a))
        return a->record == b->record;
    if (a->kind == TYPE_ARRAY)
        return a->array.length == b->array.length || a->array.length == ARRAY_LENGTH_UNKNOWN ||
               b->array.length == ARRAY_LENGTH_UNKNOWN;
    if (a->kind == TYPE_FUNCTION)
        return parameters_compatible(a, b);
    if (a->kind == TYPE_OPAQUE)
        return a->opaque.spelling == b->opaque.spelling;
    return a->kind != TYPE_INVALID;
}

bool type_compatible(const Type *a, const Type *b)
{
    for (; a != b; a = a->base, b = b->base) {
        if (a->kind != b->kind || a->qualifiers != b->qualifiers || !details_compatible(a, b))
            return false;
    }
    return true;
}

Type *type_promoted(Type *type)
{
    if (!type_is_integer(type))
        return type_unqualified(type);
    if (type->kind < TYPE_INT)
        return type_basic(TYPE_INT);
    return type->enumeration ? type_basic(type->kind) : type_unqualified(type);
}

TypeKind type_kind_with_sign(TypeKind kind, bool is_signed)
{
    if (kind == TYPE_CHAR)
        kind = TYPE_SCHAR;
    for (size_t i = 0; i < COUNT_OF(sign_pairs); i++) {
        if (sign_pairs[i].with_sign == kind || sign_pairs[i].without_sign == kind)
            return is_signed ? sign_pairs[i].with_sign : sign_pairs[i].without_sign;
    }
    return kind;
}

static int precision_of(const Type *type)
{
    return type->precision ? type->precision : (int)type_size(type) * CHAR_BIT;
}

Type *type_common(Type *a, Type *b)
{
    /* GNU C does not promote the parts of a complex integer. */
    if (type_is_complex_integer(a) && type_is_complex_integer(b) && a->base->kind < TYPE_INT &&
        b->base->kind < TYPE_INT) {
        bool is_first =
            type_size(a) == type_size(b) ? type_is_signed(b->base) : type_size(a) > type_size(b);
        return type_complex(is_first ? a->base : b->base);
    }
    if (a->kind == TYPE_COMPLEX || b->kind == TYPE_COMPLEX)
        return type_complex(type_common(a->kind == TYPE_COMPLEX ? a->base : a,
                                        b->kind == TYPE_COMPLEX ? b->base : b));
    a = type_promoted(a);
    b = type_promoted(b);
    if (type_is_integer(a) && type_is_integer(b) && precision_of(a) != precision_of(b))
        return precision_of(a) > precision_of(b) ? a : b;
    if (a->precision && b->precision)
        return type_is_signed(a) ? b : a;
    Type *higher = a->kind >= b->kind ? a : b, *lower = a->kind >= b->kind ? b : a;
    if (type_is_signed(higher) && !type_is_signed(lower) && type_size(higher) == type_size(lower))
        return type_basic(type_kind_with_sign(higher->kind, false));
    return higher;
}
