#include "ir/type.h"

#include "base/arena.h"

#include <assert.h>

IrType *ir_void_type(void)
{
    static IrType type = {.kind = IR_VOID, .size = 1, .alignment = 1};
    return &type;
}

IrType *ir_integer_type(uint64_t size, bool is_signed)
{
    static IrType types[2][9];
    assert(size == 1 || size == 2 || size == 4 || size == 8);
    IrType *type = &types[is_signed][size];
    *type = (IrType){IR_INTEGER, size, size, .is_signed = is_signed};
    return type;
}

IrType *ir_float_type(uint64_t size)
{
    static IrType narrow = {.kind = IR_FLOAT, .size = 4, .alignment = 4};
    static IrType wide = {.kind = IR_FLOAT, .size = 8, .alignment = 8};
    assert(size == 4 || size == 8);
    return size == 4 ? &narrow : &wide;
}

IrType *ir_pointer_type(IrType *target)
{
    return ir_pointer_type_in(target, IR_SPACE_UNKNOWN);
}

IrType *ir_pointer_type_in(IrType *target, IrSpace space)
{
    return NEW(IrType, IR_POINTER, 8, 8, .pointer = {target, space});
}

IrType *ir_array_type(IrType *element, uint64_t length)
{
    return NEW(IrType, IR_ARRAY, element->size * length, element->alignment,
               .array = {element, length});
}

IrType *ir_record_type(const char *name, bool is_union)
{
    return NEW(IrType, IR_RECORD, 0, 1, .record = {.name = name, .is_union = is_union});
}

size_t ir_record_append(IrType *record, const char *name, IrType *type)
{
    uint64_t offset = 0;
    if (!record->record.is_union && record->record.fields.count) {
        IrField last = LIST_LAST(record->record.fields);
        offset = ir_align_up(last.offset + last.type->size, type->alignment);
    }
    LIST_PUSH(record->record.fields, (IrField){name, type, offset});
    if (type->alignment > record->alignment)
        record->alignment = type->alignment;
    if (offset + type->size > record->size)
        record->size = offset + type->size;
    record->size = ir_align_up(record->size, record->alignment);
    return record->record.fields.count - 1;
}

bool ir_is_integer(const IrType *type)
{
    return type->kind == IR_INTEGER;
}

bool ir_is_scalar(const IrType *type)
{
    return ir_is_integer(type) || type->kind == IR_FLOAT || type->kind == IR_POINTER;
}

bool ir_same_type(const IrType *a, const IrType *b)
{
    if (a == b)
        return true;
    if (a->kind == IR_POINTER && b->kind == IR_POINTER)
        return a->pointer.space == b->pointer.space &&
               ir_same_type(a->pointer.target, b->pointer.target);
    return a->kind == IR_ARRAY && b->kind == IR_ARRAY && a->array.length == b->array.length &&
           ir_same_type(a->array.element, b->array.element);
}

IrType *ir_common_type(IrType *a, IrType *b)
{
    if (a->kind == IR_FLOAT || b->kind == IR_FLOAT)
        return a->kind != IR_FLOAT || (b->kind == IR_FLOAT && b->size > a->size) ? b : a;
    a = a->size < 4 ? IR_INT : a;
    b = b->size < 4 ? IR_INT : b;
    if (a->size != b->size)
        return a->size > b->size ? a : b;
    return a->is_signed ? b : a;
}

uint64_t ir_align_up(uint64_t size, uint64_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}
