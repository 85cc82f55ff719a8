/* C's types as the IR's, with the host's layout.
 *
 * The IR's records have no bit-fields and no members below their alignment. A run of bit-fields
 * becomes one field of unsigned units, and a member that is not aligned becomes an array of bytes.
 * The types are made once for the whole process, so that the user's code and the device library
 * agree on them. */
#include "lower/internal.h"

#include "base/arena.h"

#include <string.h>

static Table records;    /* From a Record, or the name of a made-up one, to its IrType. */
static Table field_uses; /* From a Member to its FieldUse. */

const FieldUse *type_field_of(const Member *member)
{
    return table_get(&field_uses, member);
}

bool type_is_wide_integer(const Type *type)
{
    return type->kind == TYPE_INT128 || type->kind == TYPE_UINT128;
}

bool type_is_foreign_float(const Type *type)
{
    TypeKind kind = type->kind == TYPE_COMPLEX ? type->base->kind : type->kind;
    return (kind == TYPE_FLOAT16 && type->kind == TYPE_COMPLEX) || kind == TYPE_LDOUBLE ||
           kind == TYPE_FLOAT128;
}

/* Returns the made-up record of that name; it has no fields if it is new. */
static IrType *named_record(const char *name)
{
    name = intern(name);
    if (!table_get(&records, name))
        table_put(&records, name, ir_record_type(name, false));
    return table_get(&records, name);
}

static IrType *pair_type(const char *name, const char *first, const char *second, IrType *part)
{
    IrType *record = named_record(name);
    if (!record->record.fields.count) {
        ir_record_append(record, first, part);
        ir_record_append(record, second, part);
    }
    return record;
}

static IrType *complex_type(Type *part)
{
    const char *name = part->kind == TYPE_FLOAT    ? "complex_float"
                       : part->kind == TYPE_DOUBLE ? "complex_double"
                                                   : arena_format("complex_%d", part->kind);
    return pair_type(name, "re", "im", lower_type(part));
}

static IrType *wide_integer_type(void)
{
    IrType *record = pair_type("int128", "low", "high", IR_WORD);
    record->alignment = record->size;
    return record;
}

/* What the device can only copy. A va_list starts with its cursor. */
static IrType *opaque_type(const Type *type)
{
    bool is_va_list = type->kind == TYPE_OPAQUE && strstr(type->opaque.spelling, "va_list");
    uint64_t size = (uint64_t)type_size(type);
    uint64_t alignment = type->kind == TYPE_OPAQUE ? (uint64_t)type->opaque.alignment : size;
    IrType *record = named_record(is_va_list ? "argument_list"
                                             : arena_format("opaque_%lu_%lu", size, alignment));
    if (!record->record.fields.count) {
        if (is_va_list)
            ir_record_append(record, "next", variadic_slots_type());
        else
            ir_record_append(record, "bytes", ir_array_type(IR_BYTE, size));
        record->size = size;
        record->alignment = alignment;
    }
    return record;
}

static void add_member(IrType *record, Member *member)
{
    FieldUse *use = NEW(FieldUse, .index = record->record.fields.count);
    IrField field = {member->name, lower_type(member->type), (uint64_t)member->offset};
    if (!field.name)
        field.name = arena_format("ompicc_member%zu", use->index);
    uint64_t alignment = field.type->alignment;
    use->is_bytes = field.offset % alignment != 0 || record->alignment < alignment;
    if (use->is_bytes)
        field.type = ir_array_type(IR_BYTE, field.type->size);
    LIST_PUSH(record->record.fields, field);
    table_put(&field_uses, member, use);
}

/* The widest aligned units that cover the bytes from `start` to `end` and stay below `limit`. */
static IrType *bit_storage(const IrType *record, uint64_t start, uint64_t end, uint64_t limit)
{
    uint64_t unit = record->alignment < 8 ? record->alignment : 8;
    while (unit > 1 && (start % unit || ir_align_up(end, unit) > limit || unit / 2 >= end - start))
        unit /= 2;
    uint64_t count = ir_align_up(end - start, unit) / unit;
    IrType *type = ir_integer_type(unit, false);
    return count == 1 ? type : ir_array_type(type, count);
}

/* Adds the run of bit-fields that starts at `first`, and returns the member after it. Threads may
 * write neighbouring members at once (C11 3.14), so the run's field never overlaps another. */
static Member **add_bit_fields(IrType *record, Member **first, Member **last)
{
    uint64_t start = (uint64_t)(*first)->offset, end = start;
    size_t index = record->record.fields.count;
    Member **next = first;
    do {
        int first_bit = (int)((*next)->offset - (*first)->offset) * 8 + (*next)->bit_offset;
        table_put(&field_uses, *next, NEW(FieldUse, index, .first_bit = first_bit));
        end = start + ir_align_up((uint64_t)first_bit + (uint64_t)(*next)->bit_width, 8) / 8;
        next++;
    } while (next < last && !record->record.is_union && (*next)->is_bit_field &&
             (*next)->bit_width);

    bool is_followed = next < last && !record->record.is_union;
    uint64_t limit = is_followed ? (uint64_t)(*next)->offset : record->size;
    LIST_PUSH(record->record.fields, (IrField){arena_format("ompicc_bits%zu", index),
                                               bit_storage(record, start, end, limit), start});
    return next;
}

static IrType *record_type(const Type *type)
{
    const Record *source = type->record;
    IrType *record = table_get(&records, source);
    if (record)
        return record;
    const char *name = source->tag ? source->tag : source->typedef_name;
    record = ir_record_type(name ? name : "unnamed", type->kind == TYPE_UNION);
    table_put(&records, source, record);
    if (!source->is_complete || source->problem)
        return record;

    record->size = (uint64_t)source->size;
    record->alignment = (uint64_t)source->alignment;
    for (size_t i = 0; i < source->members.count;) {
        Member **member = &source->members.items[i++];
        if (!(*member)->is_bit_field)
            add_member(record, *member);
        else if ((*member)->bit_width)
            i = (size_t)(add_bit_fields(record, member, &LIST_LAST(source->members) + 1) -
                         source->members.items);
    }
    return record;
}

IrType *lower_type(Type *type)
{
    switch (type->kind) {
    case TYPE_VOID:
    case TYPE_FUNCTION:
        return ir_void_type();
    case TYPE_BOOL:
    case TYPE_CHAR:
    case TYPE_SCHAR:
    case TYPE_UCHAR:
    case TYPE_SHORT:
    case TYPE_USHORT:
    case TYPE_INT:
    case TYPE_UINT:
    case TYPE_LONG:
    case TYPE_ULONG:
    case TYPE_LLONG:
    case TYPE_ULLONG:
        return ir_integer_type((uint64_t)type_size(type), type_is_signed(type));
    case TYPE_INT128:
    case TYPE_UINT128:
        return wide_integer_type();
    case TYPE_FLOAT:
    case TYPE_DOUBLE:
        return ir_float_type((uint64_t)type_size(type));
    case TYPE_FLOAT16: /* Its bits. */
        return ir_integer_type(2, false);
    case TYPE_LDOUBLE:
    case TYPE_FLOAT128:
    case TYPE_OPAQUE:
        return opaque_type(type);
    case TYPE_COMPLEX:
        return complex_type(type->base);
    case TYPE_POINTER:
        return type->base->kind == TYPE_FUNCTION ? IR_WORD
                                                 : ir_pointer_type(lower_type(type->base));
    case TYPE_ARRAY:
        if (type_is_variable_length(type))
            return lower_type(type->base);
        return ir_array_type(lower_type(type->base),
                             type->array.length > 0 ? (uint64_t)type->array.length : 0);
    case TYPE_STRUCT:
    case TYPE_UNION:
        return record_type(type);
    case TYPE_INVALID:
        break;
    }
    return named_record("unknown");
}

IrExpr *lower_unit_count(Lowering *lowering, Type *type)
{
    IrExpr *count = ir_integer(IR_LONG, 1);
    for (; type_is_variable_length(type); type = type->base) {
        IrExpr *length = type->array.extent ? table_get(&lowering->body->places, type->array.extent)
                                            : ir_integer(IR_LONG, (uint64_t)type->array.length);
        if (!length)
            lower_fail(lowering, lowering->out.at, "the length of '%s' is not known on the device",
                       type_spelling(type));
        count = ir_binary(IR_MULTIPLY, count, ir_cast(IR_LONG, ir_copy_expr(length)));
    }
    return count;
}

IrExpr *lower_sizeof(Lowering *lowering, Type *type)
{
    return ir_binary(IR_MULTIPLY, ir_cast(IR_WORD, lower_unit_count(lowering, type)),
                     ir_integer(IR_WORD, lower_type(type)->size));
}
