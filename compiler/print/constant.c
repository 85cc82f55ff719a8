/* Constants, spelt so that every dialect gives them the IR's type and value. */
#include "print/printer.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Numbers up to this are printed in decimal. */
enum { LARGEST_DECIMAL = INT32_MAX };

static const char *integer_spelling(const IrExpr *constant)
{
    const IrType *type = constant->type;
    uint64_t value = constant->integer;
    if (type->size < 4 || (type->kind == IR_INTEGER && type->is_signed)) {
        const char *suffix = type->size == 8 ? "L" : "";
        /* The magnitude of the least number does not fit its type. */
        if (type->size >= 4 && value == UINT64_MAX << (8 * type->size - 1))
            return arena_format("(%" PRId64 "%s - 1)", (int64_t)(value + 1), suffix);
        return arena_format("%" PRId64 "%s", (int64_t)value, suffix);
    }

    return arena_format(value > LARGEST_DECIMAL ? "0x%" PRIx64 "%s" : "%" PRIu64 "%s", value,
                        type->size == 8 ? "UL" : "u");
}

static const char *bits_spelling(const IrExpr *constant)
{
    if (constant->type->size == 8)
        return arena_format("ompicc_double_of_bits(0x%" PRIx64 "UL)", constant->integer);
    union {
        float real;
        uint32_t bits;
    } narrow = {(float)constant->real};
    return arena_format("ompicc_float_of_bits(0x%" PRIx32 "u)", narrow.bits);
}

/* With the fewest digits that read back as the same number. */
static const char *real_spelling(const IrExpr *constant)
{
    if (!isfinite(constant->real))
        return bits_spelling(constant);
    bool is_float = constant->type->size == 4;
    char digits[32];
    for (int count = FLT_DIG; count <= DBL_DECIMAL_DIG; count++) {
        snprintf(digits, sizeof digits, "%.*g", count, constant->real);
        if ((is_float ? strtof(digits, NULL) : strtod(digits, NULL)) == constant->real)
            break;
    }
    return arena_format("%s%s%s", digits, strpbrk(digits, ".e") ? "" : ".0", is_float ? "f" : "");
}

const char *constant_spelling(Printer *printer, const IrExpr *constant)
{
    if (constant->kind == IR_FLOAT_CONSTANT)
        return real_spelling(constant);
    if (constant->type->kind == IR_POINTER)
        return arena_format("(%s)%" PRIu64, type_name(printer, constant->type), constant->integer);
    return integer_spelling(constant);
}

void constant_print_table(Printer *printer, const IrGlobal *table)
{
    static const char *const specifiers[] = {[OMPICC_OPENCL] = "static __constant",
                                             [OMPICC_CUDA] = "static __device__ const",
                                             [OMPICC_CPU] = "static const"};
    IrType *number = table->type;
    while (number->kind == IR_ARRAY)
        number = number->array.element;
    TextList numbers = {0};
    for (uint64_t offset = 0; offset < table->type->size; offset += number->size)
        LIST_PUSH(numbers, constant_spelling(printer, ir_initial_number(table, offset, number)));
    const char *declaration = type_declare(printer, table->type, "", name_global(printer, table));
    function_print_list(
        printer, arena_format("%s %s = {", specifiers[printer->options.dialect], declaration),
        numbers, "};\n");
}
