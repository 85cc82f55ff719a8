/* Structs and unions, laid out as the System V ABI says and as gcc packs them. */
#include "base/arena.h"
#include "check/declaration.h"
#include "check/scope.h"

#include <limits.h>

enum { MAX_MEMBERS = 10000, MAX_RECORD_DEPTH = 256 };

static Type *new_record(Checker *checker, Site site, TypeKind kind, const char *tag)
{
    Type *type =
        NEW(Type, .kind = kind,
            .record = NEW(Record, .tag = tag, .at = site.at, .function = checker->function));
    if (tag)
        scope_bind(checker, checker->context.scope, SPACE_TAG, tag, type);
    return type;
}

Type *record_reference(Checker *checker, Site site, TypeKind kind, const char *tag, bool is_alone)
{
    Type *type = (is_alone ? scope_find_innermost : scope_find)(checker, SPACE_TAG, tag);
    if (type && type->kind != kind)
        return type_invalid(
            check_problem(checker, site.at, "'%s' is the tag of '%s'", tag, type_spelling(type)));
    return type ? type : new_record(checker, site, kind, tag);
}

Type *record_begin(Checker *checker, Site site, TypeKind kind, const char *tag)
{
    Type *type = tag ? scope_find_innermost(checker, SPACE_TAG, tag) : NULL;
    if (type && type->kind == kind && !type->record->is_begun)
        type->record->at = site.at;
    else
        type = new_record(checker, site, kind, tag);
    type->record->is_begun = true;
    return type;
}

static const char *check_bit_field(Checker *checker, Member *member, Expr *width)
{
    int64_t bits;
    const char *problem = check_integer_constant(checker, width, "the width of a bit-field", &bits);
    if (problem)
        return problem;
    if (!type_is_integer(member->type) || bits < (member->name ? 1 : 0) ||
        bits > type_size(member->type) * CHAR_BIT)
        return check_problem(checker, member->at, "a bit-field of type '%s' cannot have this width",
                             type_spelling(member->type));
    member->is_bit_field = true;
    member->bit_width = (int)bits;
    return NULL;
}

static const char *check_member_type(Checker *checker, const Member *member)
{
    const Type *type = member->type;
    if (type_problem(type))
        return type_problem(type);
    if (type_is_variably_modified(type))
        return "a struct with a variable-length member is not supported on the device";
    if (type->kind == TYPE_FUNCTION || (!type_is_complete(type) && type->kind != TYPE_ARRAY))
        return check_problem(checker, member->at, "a member cannot have the incomplete type '%s'",
                             type_spelling(type));
    return NULL;
}

static const char *make_room(Checker *checker, Record *record, const Member *member)
{
    const Type *element = type_innermost_element(member->type);
    if (type_is_record(element) && element->record->depth >= record->depth)
        record->depth = element->record->depth + 1;
    if (record->depth > MAX_RECORD_DEPTH)
        return check_problem(checker, member->at, "structs and unions are nested more than %d deep",
                             MAX_RECORD_DEPTH);
    if (record->members.count == MAX_MEMBERS)
        return check_problem(checker, record->at, "the struct or union has more than %d members",
                             MAX_MEMBERS);
    return NULL;
}

void record_add_member(Checker *checker, Type *type, Specifiers *specifiers, Declarator *declarator,
                       Expr *width)
{
    Type *own = check_declarator(checker, specifiers, declarator).type;
    bool is_anonymous_record = type_is_record(own) && !own->record->tag && !own->typedef_name;
    if (!declarator->name && !width && !is_anonymous_record)
        return;
    Member *member = NEW(Member, .name = declarator->name, .type = own,
                         .at = declarator->name ? declarator->name_site.at : specifiers->site.at,
                         .requested_alignment = declarator->attributes.alignment,
                         .is_packed = declarator->attributes.is_packed);
    const char *problem = check_member_type(checker, member);
    if (!problem && width)
        problem = check_bit_field(checker, member, width);
    if (!problem)
        problem = make_room(checker, type->record, member);
    if (!problem)
        LIST_PUSH(type->record->members, member);
    else if (!type->record->problem)
        type->record->problem = problem;
}

static int64_t round_up(int64_t value, int64_t unit)
{
    return (value + unit - 1) / unit * unit;
}

static int limited(int alignment, int pack)
{
    return pack && alignment > pack ? pack : alignment;
}

static int member_alignment(const Member *member, int pack)
{
    int alignment =
        member->is_packed && !(member->is_bit_field && pack) ? 1 : type_alignment(member->type);
    if (member->requested_alignment > alignment)
        alignment = member->requested_alignment;
    return limited(alignment, pack);
}

/* The first bit of a bit-field, when the bits before `next` are taken. */
static int64_t place_bit_field(const Member *member, int64_t next, int pack)
{
    int64_t unit = (int64_t)type_alignment(member->type) * CHAR_BIT;
    if (member->bit_width == 0) {
        /* No pragma packs this one, and only gcc's -fpack-struct does. */
        int limit = layout_options.is_clang ? 0 : layout_options.pack_struct;
        return round_up(next, (int64_t)limited(type_alignment(member->type), limit) * CHAR_BIT);
    }
    if (member->requested_alignment)
        next = round_up(next, (int64_t)limited(member->requested_alignment, pack) * CHAR_BIT);
    bool straddles = next % unit + member->bit_width > type_size(member->type) * CHAR_BIT;
    return straddles && !member->is_packed && !pack ? round_up(next, unit) : next;
}

/* On x86 and POWER a bit-field without a name is only padding; on Arm it aligns its record too. */
static bool aligns_record(const Member *member)
{
    struct probe {
        char first;
        int : 1;
    };
    return member->name || !member->is_bit_field || _Alignof(struct probe) > 1;
}

/* Returns false if the record is too large. */
static bool lay_out(Record *record, bool is_union, int pack)
{
    int64_t end = 0;
    FOR_EACH (each, record->members) {
        Member *member = *each;
        int64_t next = is_union ? 0 : end;
        member->alignment = member_alignment(member, pack);
        int64_t first = member->is_bit_field
                            ? place_bit_field(member, next, pack)
                            : round_up(next, (int64_t)member->alignment * CHAR_BIT);
        member->offset = first / CHAR_BIT;
        member->bit_offset = (int)(first % CHAR_BIT);
        int64_t last =
            first + (member->is_bit_field ? member->bit_width : type_size(member->type) * CHAR_BIT);
        end = last > end ? last : end;
        if (end / CHAR_BIT > MAX_OBJECT_SIZE)
            return false;
        if (aligns_record(member) && member->alignment > record->alignment)
            record->alignment = member->alignment;
        record->is_packed |= member->alignment < type_alignment(member->type);
    }
    record->size = round_up(round_up(end, CHAR_BIT) / CHAR_BIT, record->alignment);
    return true;
}

Type *record_finish(Checker *checker, Site site, Type *type, Attributes attributes, int pack)
{
    Record *record = type->record;
    record->alignment = attributes.alignment ? attributes.alignment : 1;
    if (attributes.problem)
        record->problem = attributes.problem;
    bool packs_all = layout_options.pack_struct == 1;
    FOR_EACH (member, record->members)
        (*member)->is_packed |= attributes.is_packed || packs_all;
    if (!pack && !packs_all)
        pack = layout_options.pack_struct;
    if (!lay_out(record, type->kind == TYPE_UNION, pack))
        record->problem = check_problem(checker, site.at, "'%s' is too large", type_spelling(type));
    record->is_complete = true;
    return type;
}
