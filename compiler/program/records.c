/* Each file has its own copy of a record, and so has the device library. C makes those that look
 * alike one type, so they must be printed as one. A record is known by a description of all the
 * types that it leads to. */
#include "program/program.h"

#include "base/arena.h"
#include "base/text.h"

#include <inttypes.h>

typedef struct {
    FILE *out;
    Table numbers; /* From each record that has been described to how many had been by then. */
    size_t count;
} Description;

static void describe(Description *description, const IrType *type);

static void describe_record(Description *description, const IrType *type)
{
    const size_t *number = table_get(&description->numbers, type);
    if (number) {
        fprintf(description->out, "#%zu", *number);
        return;
    }
    table_put(&description->numbers, type, NEW(size_t, description->count++));
    fprintf(description->out, "%c%" PRIu64 "/%" PRIu64 " %s{", type->record.is_union ? 'U' : 'S',
            type->size, type->alignment, type->record.name ? type->record.name : "");
    FOR_EACH (field, type->record.fields) {
        fprintf(description->out, "%s@%" PRIu64, field->name ? field->name : "", field->offset);
        describe(description, field->type);
        fputc(';', description->out);
    }
    fputc('}', description->out);
}

static void describe(Description *description, const IrType *type)
{
    switch (type->kind) {
    case IR_VOID:
    case IR_INTEGER:
    case IR_FLOAT:
        fprintf(description->out, "(%p)", (const void *)type);
        break;
    case IR_POINTER:
        fputc('*', description->out);
        describe(description, type->pointer.target);
        break;
    case IR_ARRAY:
        fprintf(description->out, "[%" PRIu64 "]", type->array.length);
        describe(description, type->array.element);
        break;
    case IR_RECORD:
        describe_record(description, type);
        break;
    }
}

static IrType *unify_record(IrType *type)
{
    static Table by_address, by_description;
    IrType *unified = table_get(&by_address, type);
    if (unified)
        return unified;
    Text text;
    describe(&(Description){.out = text_open(&text)}, type);
    const char *key = intern(text_close(&text));
    unified = table_get(&by_description, key);
    if (!unified) {
        unified = ir_record_type(type->record.name, type->record.is_union);
        unified->size = type->size;
        unified->alignment = type->alignment;
        table_put(&by_description, key, unified);
        table_put(&by_address, unified, unified);
        table_put(&by_address, type, unified);
        FOR_EACH (field, type->record.fields)
            LIST_PUSH(unified->record.fields,
                      (IrField){field->name, records_unify(field->type), field->offset});
    }
    table_put(&by_address, type, unified);
    return unified;
}

IrType *records_unify(IrType *type)
{
    if (type->kind == IR_RECORD)
        return unify_record(type);
    if (type->kind == IR_ARRAY) {
        IrType *element = records_unify(type->array.element);
        return element == type->array.element ? type : ir_array_type(element, type->array.length);
    }
    if (type->kind == IR_POINTER) {
        IrType *target = records_unify(type->pointer.target);
        if (target != type->pointer.target)
            return ir_pointer_type_in(target, type->pointer.space);
    }
    return type;
}
