/* Where the pointers lie in an object. */
#include "summary/summary.h"

#include "base/arena.h"

/* An array repeats the slots of its element. Of the two directions, the longer one makes a run. */
static void add_repeated(SlotsList *list, struct ompicc_slots inner, const IrType *array)
{
    struct ompicc_slots outer = inner;
    outer.stride = array->array.element->size;
    outer.count = array->array.length;
    struct ompicc_slots run = inner.count > outer.count ? inner : outer,
                        across = inner.count > outer.count ? outer : inner;
    for (uint64_t i = 0; i < across.count; i++, run.offset += across.stride)
        LIST_PUSH(*list, run);
}

SlotsList slots_of(const IrType *type)
{
    SlotsList list = {0};
    if (type->kind == IR_POINTER) {
        const IrType *target = type->pointer.target;
        LIST_PUSH(list, (struct ompicc_slots){.stride = type->size,
                                              .count = 1,
                                              .hold_text =
                                                  target->kind == IR_INTEGER && target->size == 1});
    } else if (type->kind == IR_ARRAY) {
        SlotsList inner = slots_of(type->array.element);
        FOR_EACH (slots, inner)
            add_repeated(&list, *slots, type);
    } else if (type->kind == IR_RECORD && !type->record.is_union) {
        FOR_EACH (field, type->record.fields) {
            SlotsList inner = slots_of(field->type);
            FOR_EACH (slots, inner) {
                slots->offset += field->offset;
                LIST_PUSH(list, *slots);
            }
        }
    }
    return list;
}

bool slots_exist(const IrType *type)
{
    static Table answers;
    if (type->kind == IR_ARRAY)
        return slots_exist(type->array.element);
    if (type->kind != IR_RECORD)
        return type->kind == IR_POINTER;
    bool *answer = table_get(&answers, type);
    if (!answer) {
        table_put(&answers, type, answer = NEW(bool, false));
        FOR_EACH (field, type->record.fields)
            *answer |= slots_exist(field->type);
    }
    return *answer;
}
