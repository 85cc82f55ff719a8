/* Enumerations. Their type is the first that holds every value, unsigned if none is negative, and
 * no narrower than int unless it is packed. */
#include "ast/constant.h"
#include "base/arena.h"
#include "check/declaration.h"
#include "check/scope.h"

static Type *new_enumeration(Checker *checker, const char *tag)
{
    Type *type = NEW(Type, .kind = TYPE_UINT, .enumeration = NEW(Enumeration, .tag = tag));
    if (tag)
        scope_bind(checker, checker->context.scope, SPACE_TAG, tag, type);
    return type;
}

Type *enumeration_reference(Checker *checker, const char *tag)
{
    Type *type = scope_find(checker, SPACE_TAG, tag);
    return type && !type_is_record(type) ? type : new_enumeration(checker, tag);
}

Enumerators *enumeration_begin(Checker *checker, const char *tag, const Type *fixed)
{
    Type *type = tag ? scope_find_innermost(checker, SPACE_TAG, tag) : NULL;
    if (!type || !type_is_integer(type) || type->enumeration->is_complete)
        type = new_enumeration(checker, tag);
    bool has_fixed_type = fixed && type_is_integer(fixed);
    if (has_fixed_type)
        type->kind = fixed->kind;
    return NEW(Enumerators, .type = type, .has_fixed_type = has_fixed_type);
}

static bool is_negative(const Decl *enumerator)
{
    return enumerator->value < 0 && type_is_signed(enumerator->type);
}

static bool holds(const Type *type, const Decl *enumerator)
{
    return constant_wrap(enumerator->value, type) == enumerator->value &&
           (enumerator->value >= 0 || is_negative(enumerator) == type_is_signed(type));
}

Enumerators *enumeration_add(Checker *checker, Enumerators *list, Site site, const char *name,
                             Expr *value)
{
    Decl *decl = NEW(Decl, .kind = DECL_ENUMERATOR, .name = name, .at = site.at, .span = site.span,
                     .name_span = site.span, .type = type_basic(TYPE_INT), .unit = checker->unit,
                     .function = checker->function, .scope_depth = checker->context.scope->depth,
                     .in_system_header = checker->in_system_header);
    if (value) {
        const char *problem = check_integer_constant(checker, value, "an enumerator", &decl->value);
        decl->type = problem ? type_invalid(problem) : promoted_type_of(value);
    } else if (list->enumerators.count) {
        const Decl *previous = LIST_LAST(list->enumerators);
        decl->value = (int64_t)((uint64_t)previous->value + 1);
        decl->type = previous->type;
    }
    if (decl->type->kind != TYPE_INVALID) {
        if (list->has_fixed_type)
            decl->type = list->type;
        else if (holds(type_basic(TYPE_INT), decl))
            decl->type = type_basic(TYPE_INT);
        else if (!holds(decl->type, decl))
            decl->type = type_basic(TYPE_LONG);
    }
    scope_bind(checker, checker->context.scope, SPACE_ORDINARY, name, decl);
    LIST_PUSH(list->enumerators, decl);
    return list;
}

static TypeKind smallest_kind(DeclList enumerators, bool is_packed)
{
    static const TypeKind sizes[] = {TYPE_SCHAR, TYPE_SHORT, TYPE_INT, TYPE_LONG};
    bool is_signed = false;
    FOR_EACH (enumerator, enumerators)
        is_signed |= is_negative(*enumerator);
    size_t size = is_packed ? 0 : 2;
    FOR_EACH (enumerator, enumerators) {
        while (size + 1 < COUNT_OF(sizes) &&
               !holds(type_basic(type_kind_with_sign(sizes[size], is_signed)), *enumerator))
            size++;
    }
    return type_kind_with_sign(sizes[size], is_signed);
}

Type *enumeration_finish(Enumerators *list, Attributes attributes)
{
    Type *type = list->type;
    type->enumeration->is_complete = true;
    if (list->has_fixed_type)
        return type;
    type->kind =
        smallest_kind(list->enumerators, attributes.is_packed || layout_options.short_enums);
    const char *problem =
        attributes.mode ? "an enum with a mode is not supported on the device" : attributes.problem;
    FOR_EACH (enumerator, list->enumerators) {
        if ((*enumerator)->type->kind == TYPE_INVALID)
            problem = (*enumerator)->type->problem;
        else if ((*enumerator)->type->kind != TYPE_INT)
            (*enumerator)->type = type;
    }
    if (problem) /* Its size is not known. */
        *type = *type_invalid(problem);
    return type;
}
