/* The IR survives being written and read, and damaged bytes never get past the reader. */
#include "unit.h"

#include "base/arena.h"
#include "ir/quote.h"
#include "ir/walk.h"
#include "serial/serial.h"

#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

/* The header is a version and a checksum. */
enum { CHECKSUM = 8, HEADER = 16 };

/* A function that walks a list of records that point at their own kind, and calls itself. */
static ProgramUnit sample_unit(void)
{
    IrType *node = ir_record_type("node", false);
    ir_record_append(node, "weights", ir_array_type(ir_float_type(8), 3));
    ir_record_append(node, "next", ir_pointer_type(node));
    IrVariable *list = ir_new_variable("list", ir_pointer_type(node));
    IrFunction *function = NEW(IrFunction, intern("walk"), {intern("walk.c"), 3, 1}, IR_EXTERNAL,
                               ir_void_type(), .is_defined = true);
    LIST_PUSH(function->parameters, list);
    IrGlobal *total = NEW(IrGlobal, intern("total"), ir_float_type(8), .is_defined = true);

    IrUnit *unit = NEW(IrUnit, .library = NULL);
    LIST_PUSH(unit->functions, function);
    LIST_PUSH(unit->globals, total);
    IrExpr *head = ir_dereference(ir_variable(list));
    QUOTE(&((IrBuilder){unit, &function->body, function->at}),
          "if (!$1) return; for (let i = 0; i < 3; i += 1) $2 += sqrt($3[i]) * -2; $4($5);", list,
          total, ir_member(head, 0), function, ir_member(head, 1));
    return (ProgramUnit){unit, "0123abcd", .flags = OMPICC_FAST_MATH};
}

static unsigned char *sample_bytes(size_t *size)
{
    ProgramUnit unit = sample_unit();
    const void *bytes = serial_write(&unit, size);
    return arena_copy(bytes, *size);
}

static void what_is_read_is_written_the_same(void **state)
{
    (void)state;
    size_t size = 0, second_size = 0;
    const char *problem = NULL;
    const unsigned char *bytes = sample_bytes(&size);
    ProgramUnit *unit = serial_read(bytes, size, &problem);
    assert_non_null(unit);
    assert_string_equal(unit->identity, "0123abcd");
    const IrFunction *function = unit->ir->functions.items[0];
    const IrType *node = function->parameters.items[0]->type->pointer.target;
    assert_ptr_equal(node->record.fields.items[1].type->pointer.target, node);
    assert_ptr_equal(LIST_LAST(function->body)->call.function, function);
    const void *second = serial_write(unit, &second_size);
    assert_int_equal(second_size, size);
    assert_memory_equal(second, bytes, size);
}

static void damage_is_refused(void **state)
{
    (void)state;
    size_t size = 0;
    const char *problem = NULL;
    unsigned char *bytes = sample_bytes(&size);
    for (size_t i = 0; i < size; i++) {
        assert_null(serial_read(bytes, i, &problem));
        bytes[i] ^= 1;
        assert_null(serial_read(bytes, size, &problem));
        bytes[i] ^= 1;
    }
}

static void a_later_version_is_named(void **state)
{
    (void)state;
    size_t size = 0;
    const char *problem = NULL;
    unsigned char *bytes = sample_bytes(&size);
    bytes[0]++;
    assert_null(serial_read(bytes, size, &problem));
    assert_non_null(strstr(problem, "recompile"));
}

static ProgramUnit *read_resealed(unsigned char *bytes, size_t size)
{
    const char *problem = NULL;
    uint64_t checksum = XXH3_64bits(bytes + HEADER, size - HEADER);
    memcpy(bytes + CHECKSUM, &checksum, sizeof checksum);
    return serial_read(bytes, size, &problem);
}

static void the_reader_does_not_rely_on_the_checksum(void **state)
{
    (void)state;
    static const unsigned char values[] = {0, 1, 2, 3, 6, 9, 0x7f, 0x80, 0xff};
    size_t size = 0, refused = 0;
    unsigned char *bytes = sample_bytes(&size);
    for (size_t i = HEADER; i < size; i++) {
        assert_null(read_resealed(bytes, i));
        unsigned char original = bytes[i];
        for (size_t k = 0; k < COUNT_OF(values); k++) {
            bytes[i] = values[k];
            refused += !read_resealed(bytes, size);
        }
        bytes[i] = original;
    }
    assert_true(refused > size);
    assert_non_null(read_resealed(bytes, size));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_read_is_written_the_same),
        cmocka_unit_test(damage_is_refused),
        cmocka_unit_test(a_later_version_is_named),
        cmocka_unit_test(the_reader_does_not_rely_on_the_checksum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
