/* Spelling types. C declares inside out, so a type is spelt around the text that it declares. */
#include "print/printer.h"

#include <inttypes.h>

IrSpace type_space(const Printer *printer, const IrType *pointer)
{
    if (printer->options.dialect != OMPICC_OPENCL)
        return IR_SPACE_GLOBAL;
    return pointer->pointer.space ? pointer->pointer.space : printer->options.stored_space;
}

const char *type_space_qualifier(const Printer *printer, IrSpace space)
{
    static const char *const qualifiers[] = {
        [IR_SPACE_GLOBAL] = "__global ",
        [IR_SPACE_TEAM] = "__local ",
        [IR_SPACE_PRIVATE] = "__private ",
        [IR_SPACE_ANY] = "OMPICC_ANY ",
    };
    return printer->options.dialect == OMPICC_OPENCL ? qualifiers[space] : "";
}

static const char *record_name(Printer *printer, const IrType *record)
{
    return arena_format("%s %s", record->record.is_union ? "union" : "struct",
                        name_record(printer, record));
}

static const char *specifier(Printer *printer, const IrType *type)
{
    static const char *const integers[][2] = {
        [1] = {"unsigned char", "signed char"},
        [2] = {"unsigned short", "short"},
        [4] = {"unsigned", "int"},
        [8] = {"unsigned long", "long"},
    };
    switch (type->kind) {
    case IR_INTEGER:
        return integers[type->size][type->is_signed];
    case IR_FLOAT:
        return type->size == 4 ? "float" : "double";
    case IR_RECORD:
        return record_name(printer, type);
    case IR_VOID:
    case IR_POINTER:
    case IR_ARRAY:
        break;
    }
    return "void";
}

/* An OpenCL compiler assumes, with no way to tell it otherwise, that memory is only accessed as
 * what it was declared to be. Code that copies or packs words cannot promise that. */
static const char *aliasing_specifier(const Printer *printer, const IrType *type)
{
    if (printer->options.dialect == OMPICC_CPU || type->size == 1 ||
        (type->kind != IR_INTEGER && type->kind != IR_FLOAT))
        return NULL;
    const char *kind = type->kind == IR_FLOAT ? "float" : type->is_signed ? "int" : "uint";
    return arena_format("ompicc_alias_%s%" PRIu64, kind, 8 * type->size);
}

static bool all_types_alias(const Printer *printer)
{
    return printer->options.flags & OMPICC_NO_STRICT_ALIASING &&
           printer->options.dialect != OMPICC_CPU;
}

static const char *spell(Printer *printer, const IrType *type, const char *qualifiers,
                         const char *declarator, bool aliases)
{
    if (type->kind == IR_ARRAY) {
        uint64_t length = type->array.length ? type->array.length : 1;
        const char *format = *declarator == '*' ? "(%s)[%" PRIu64 "]" : "%s[%" PRIu64 "]";
        return spell(printer, type->array.element, qualifiers,
                     arena_format(format, declarator, length), false);
    }
    if (type->kind != IR_POINTER) {
        const char *name = all_types_alias(printer) ? aliasing_specifier(printer, type) : NULL;
        return arena_format("%s%s%s%s", qualifiers, name ? name : specifier(printer, type),
                            *declarator ? " " : "", declarator);
    }
    const char *space = type_space_qualifier(printer, type_space(printer, type));
    const char *alias = aliases ? aliasing_specifier(printer, type->pointer.target) : NULL;
    declarator = arena_format("*%s%s", qualifiers, declarator);
    if (alias)
        return arena_format("%s%s %s", space, alias, declarator);
    return spell(printer, type->pointer.target, space, declarator, false);
}

const char *type_declare(Printer *printer, const IrType *type, const char *qualifiers,
                         const char *declarator)
{
    return spell(printer, type, qualifiers, declarator,
                 printer->function && printer->function->is_library);
}

const char *type_name(Printer *printer, const IrType *type)
{
    return type_declare(printer, type, "", "");
}

const char *type_name_aliasing(Printer *printer, const IrType *pointer)
{
    return spell(printer, pointer, "", "", true);
}

/* NVRTC passes over the GNU attribute in silence. */
static const char *aligned(const Printer *printer, uint64_t alignment)
{
    bool is_cuda = printer->options.dialect == OMPICC_CUDA;
    return arena_format(
        is_cuda ? "alignas(%" PRIu64 ") " : "__attribute__((aligned(%" PRIu64 "))) ", alignment);
}

const char *type_declare_variable(Printer *printer, const IrVariable *variable, const char *storage,
                                  const char *qualifiers)
{
    bool is_over_aligned = variable->alignment > variable->type->alignment;
    return arena_format(
        "%s%s%s", is_over_aligned ? aligned(printer, variable->alignment) : "", storage,
        type_declare(printer, variable->type, qualifiers, name_of(printer, variable)));
}

/* Records -------------------------------------------------------------------------------------- */

static void print_padding(Printer *printer, uint64_t offset, uint64_t size)
{
    line_print(printer, "unsigned char ompicc_padding_%" PRIu64 "[%" PRIu64 "];", offset, size);
}

static uint64_t natural_alignment(const IrType *record)
{
    uint64_t alignment = 1;
    FOR_EACH (field, record->record.fields)
        if (field->type->size && field->type->alignment > alignment)
            alignment = field->type->alignment;
    return alignment;
}

static bool has_record_field(const IrType *record)
{
    FOR_EACH (field, record->record.fields) {
        const IrType *type = field->type;
        while (type->kind == IR_ARRAY)
            type = type->array.element;
        if (type->kind == IR_RECORD)
            return true;
    }
    return false;
}

/* Clang takes a union for the first of its largest members, and OpenCL's compilers then pass it
 * without that member's padding. So one with no padding comes first. */
static void print_words(Printer *printer, const IrType *record)
{
    uint64_t alignment = natural_alignment(record);
    IrType *word = ir_integer_type(alignment < 8 ? alignment : 8, false);
    line_print(
        printer, "%s;",
        type_declare(printer, ir_array_type(word, record->size / word->size), "", "ompicc_words"));
}

static void print_fields(Printer *printer, const IrType *record)
{
    uint64_t end = 0;
    if (printer->options.dialect == OMPICC_OPENCL && record->record.is_union && record->size &&
        has_record_field(record))
        print_words(printer, record);
    FOR_EACH (field, record->record.fields) {
        const IrType *type = field->type;
        if (!type->size)
            continue;
        if (field->offset > ir_align_up(end, type->alignment))
            print_padding(printer, end, field->offset - end);
        line_print(printer, "%s;", type_declare(printer, type, "", name_of(printer, field)));
        end = field->offset + type->size > end ? field->offset + type->size : end;
    }
    uint64_t size = record->size ? record->size : 1, from = record->record.is_union ? 0 : end;
    if (ir_align_up(end, record->alignment) < size)
        print_padding(printer, from, size - from);
}

static void define_record(Printer *printer, const IrType *record, Table *defined);

/* Defines what must be complete before `type` can be spelt as that of a field. */
static void define_parts(Printer *printer, const IrType *type, bool needs_size, Table *defined)
{
    if (type->kind == IR_ARRAY)
        define_parts(printer, type->array.element, true, defined);
    else if (type->kind == IR_POINTER)
        define_parts(printer, type->pointer.target, false, defined);
    else if (type->kind == IR_RECORD && needs_size)
        define_record(printer, type, defined);
}

static void define_record(Printer *printer, const IrType *record, Table *defined)
{
    if (table_get(defined, record))
        return;
    table_put(defined, record, record);
    FOR_EACH (field, record->record.fields)
        define_parts(printer, field->type, true, defined);
    bool is_over_aligned = record->alignment > natural_alignment(record);
    line_print(printer, "%s %s%s%s {", record->record.is_union ? "union" : "struct",
               is_over_aligned ? aligned(printer, record->alignment) : "",
               all_types_alias(printer) ? "__attribute__((may_alias)) " : "",
               name_record(printer, record));
    printer->depth++;
    print_fields(printer, record);
    printer->depth--;
    line_print(printer, "};");
    /* A vendor's compiler that lays it out otherwise must not give wrong results. */
    if (is_over_aligned && record->size)
        line_print(printer, "typedef char ompicc_size_of_%s[sizeof(%s) == %" PRIu64 " ? 1 : -1];",
                   name_record(printer, record), record_name(printer, record), record->size);
    fputc('\n', printer->out);
}

void type_print_records(Printer *printer)
{
    Table defined = {0};
    printer->function = NULL;
    for (size_t i = 0; i < printer->records.count; i++)
        define_record(printer, printer->records.items[i], &defined);
}
