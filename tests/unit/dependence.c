/* The dependence test against brute force. Each random nest is
 *
 *     for (outer ...)
 *         for (tested ...)
 *             for (inner ...) a store, and perhaps a load
 *             for (sibling ...) a load or a store
 *
 * with counts and strides in terms of two captures. Its condition is evaluated for several of their
 * values, and compared with what a run of the nest touches. */
#include "nest/describe/dependence.h"

#include "base/arena.h"
#include "evaluate.h"

#include <string.h>

enum { OUTER, TESTED, INNER, SIBLING, LOOPS, N = LOOPS, M, VARIABLES };
enum { NESTS = 3000, LAUNCHES = 6, MOST_ACCESSES = 3, MEMORY = 1 << 15 };

typedef struct {
    int loop;
    int pointer;
    IrExpr *offset; /* In bytes. */
    uint64_t size;
    bool writes;
} Touch;

typedef struct {
    IrVariable *variables[VARIABLES], *pointers[2];
    Dimension loops[LOOPS];
    LIST(Touch) touches;
    int64_t numbers[VARIABLES], addresses[2];
    Table values;
} Sample;

static uint64_t seed = 1;

static int between(int low, int high)
{
    return low + (int)(next_random(&seed) % (uint32_t)(high - low + 1));
}

static bool one_in(int count)
{
    return between(1, count) == 1;
}

/* Making a nest -------------------------------------------------------------------------------- */

static IrExpr *random_form(const Sample *sample, const char *const *forms, size_t count)
{
    IrVariable *const *variables = sample->variables;
    return ir_cast(IR_LONG,
                   QUOTE_EXPR(forms[between(0, (int)count - 1)], variables[N], variables[M],
                              variables[OUTER], variables[TESTED], between(1, 4)));
}

static IrExpr *random_stride(const Sample *sample)
{
    static const char *const forms[] = {"0",  "1",  "1",       "$5",     "$1",
                                        "$1", "$2", "$1 * $2", "$1 + 1", "$5 * $1"};
    IrExpr *stride = random_form(sample, forms, COUNT_OF(forms));
    return one_in(5) ? QUOTE_EXPR("-$1", stride) : stride;
}

static Dimension random_loop(const Sample *sample, int loop)
{
    /* The later ones make triangles with the loops around. */
    static const char *const counts[] = {"$1", "$2", "$1 - 1", "$5", "$1 - $3", "$4", "$1 - $4"};
    static const char *const firsts[] = {"0", "0", "0", "1", "$3", "$4"};
    size_t left_out = loop == OUTER ? 2 : loop == TESTED;
    IrExpr *count = random_form(sample, counts, COUNT_OF(counts) - (left_out ? left_out + 1 : 0));
    return (Dimension){sample->variables[loop], QUOTE_EXPR("ompicc_max(0, $1)", count),
                       random_form(sample, firsts, COUNT_OF(firsts) - left_out),
                       ir_integer(IR_LONG, (uint64_t)(one_in(4) ? between(-2, 2) | 1 : 1))};
}

/* Most accesses have the strides and the size of the first, as in real programs. */
static void add_touches(Sample *sample)
{
    static const char *const shifts[] = {"0", "0", "0", "$5", "-$5", "$1", "-$2", "$1 * $2"};
    IrExpr *strides[INNER + 1];
    int element = 1 << between(0, 3), count = between(1, MOST_ACCESSES);
    for (int i = 0; i < count; i++) {
        for (int loop = OUTER; loop <= INNER; loop++)
            strides[loop] = !i || one_in(8) ? random_stride(sample) : strides[loop];
        int loop = i == MOST_ACCESSES - 1 ? SIBLING : INNER;
        IrExpr *index =
            QUOTE_EXPR("$1 * $2 + $3 * $4 + $5 * $6 + $7", strides[OUTER], sample->variables[OUTER],
                       strides[TESTED], sample->variables[TESTED], strides[INNER],
                       sample->variables[loop], random_form(sample, shifts, COUNT_OF(shifts)));
        IrExpr *offset = QUOTE_EXPR("$1 * $2 + $3", element, index, one_in(6) ? between(0, 7) : 0);
        uint64_t size = (uint64_t)(one_in(5) ? 1 << between(0, 3) : element);
        LIST_PUSH(sample->touches, (Touch){loop, i && one_in(6), offset, size, !i || one_in(3)});
    }
}

static Sample *random_sample(void)
{
    static const char *const names[VARIABLES] = {"outer", "tested", "inner", "sibling", "n", "m"};
    Sample *sample = NEW(Sample, .values = {0});
    for (int i = 0; i < VARIABLES; i++) {
        sample->variables[i] = ir_new_variable(names[i], IR_LONG);
        table_put(&sample->values, sample->variables[i], &sample->numbers[i]);
    }
    for (int i = 0; i < 2; i++) {
        sample->pointers[i] = ir_new_variable(i ? "b" : "a", ir_pointer_type(IR_BYTE));
        table_put(&sample->values, sample->pointers[i], &sample->addresses[i]);
    }
    for (int loop = 0; loop < LOOPS; loop++)
        sample->loops[loop] = random_loop(sample, loop);
    add_touches(sample);
    return sample;
}

/* What the compiler says ----------------------------------------------------------------------- */

static IrBuilder open_loop(const IrBuilder *out, Dimension dimension)
{
    IrStmt *loop = ir_construct(out, IR_SHARE);
    share_add_dimension(loop, dimension);
    return ir_into(out, &loop->body);
}

static const Description *describe_sample(const Sample *sample)
{
    IrFunction *function = NEW(IrFunction, .name = "sample");
    IrVariable *captures[] = {sample->variables[N], sample->variables[M], sample->pointers[0],
                              sample->pointers[1]};
    for (size_t i = 0; i < COUNT_OF(captures); i++)
        LIST_PUSH(function->parameters, captures[i]);
    IrBuilder top = {.block = &function->body}, bodies[LOOPS];
    for (int loop = 0; loop < LOOPS; loop++)
        bodies[loop] = open_loop(loop == OUTER ? &top : &bodies[loop == TESTED ? OUTER : TESTED],
                                 sample->loops[loop]);
    FOR_EACH (touch, sample->touches) {
        IrExpr *place =
            QUOTE_EXPR("*($1)($2 + $3)", ir_pointer_type(ir_integer_type(touch->size, true)),
                       sample->pointers[touch->pointer], touch->offset);
        if (touch->writes)
            QUOTE(&bodies[touch->loop], "$1 = 0;", place);
        else
            ir_define(&bodies[touch->loop], "loaded", place);
    }
    return describe(NEW(Kernel, .function = function), function->body);
}

/* What happens --------------------------------------------------------------------------------- */

/* Of one byte: the first iteration to touch it, counted from 1, and what has happened since. */
typedef struct {
    unsigned char first;
    bool is_shared, is_written;
} Byte;

static int64_t value_of(const Sample *sample, const IrExpr *expr)
{
    return evaluate(expr, &sample->values).value;
}

/* Sets the loop's variable. Returns false if it has no such iteration. */
static bool go_to(Sample *sample, int loop, int iteration)
{
    Dimension dimension = sample->loops[loop];
    sample->numbers[loop] =
        value_of(sample, dimension.first) + iteration * value_of(sample, dimension.step);
    return iteration < value_of(sample, dimension.count);
}

static bool conflicts(Sample *sample, const Touch *touch, int iteration, Byte *memory)
{
    for (int step = 0; go_to(sample, touch->loop, step); step++) {
        int64_t address = sample->addresses[touch->pointer] + value_of(sample, touch->offset);
        assert_in_range(address, 0, MEMORY - touch->size);
        for (Byte *byte = memory + address; byte < memory + address + touch->size; byte++) {
            byte->first = byte->first ? byte->first : (unsigned char)(iteration + 1);
            byte->is_shared |= byte->first != iteration + 1;
            byte->is_written |= touch->writes;
            if (byte->is_shared && byte->is_written)
                return true;
        }
    }
    return false;
}

static bool has_dependence(Sample *sample)
{
    static Byte memory[MEMORY];
    for (int outer = 0; go_to(sample, OUTER, outer); outer++) {
        memset(memory, 0, sizeof memory);
        for (int iteration = 0; go_to(sample, TESTED, iteration); iteration++)
            FOR_EACH (touch, sample->touches)
                if (conflicts(sample, touch, iteration, memory))
                    return true;
    }
    return false;
}

static void agrees_with_brute_force(void **unused)
{
    (void)unused;
    int dependent = 0, independent = 0, proved = 0;
    for (int nest = 0; nest < NESTS; nest++) {
        Sample *sample = random_sample();
        const Description *description = describe_sample(sample);
        IrExpr *condition = dependence_free(
            description, description_loop(description, sample->variables[TESTED]), (IrBlock){0});
        for (int launch = 0; launch < LAUNCHES; launch++) {
            sample->numbers[N] = between(-1, 6);
            sample->numbers[M] = between(-1, 6);
            sample->addresses[0] = MEMORY / 2;
            sample->addresses[1] = MEMORY / 2 + (one_in(2) ? between(-40, 40) : MEMORY / 8);
            Number claim = evaluate(condition, &sample->values);
            bool is_claimed = claim.is_known && claim.value, depends = has_dependence(sample);
            if (is_claimed && depends) {
                description_print(stderr, description);
                fail_msg("nest %d has a dependence for n = %d and m = %d, but meets %s", nest,
                         (int)sample->numbers[N], (int)sample->numbers[M], number_text(condition));
            }
            /* Where nothing is run twice there is nothing to prove. */
            bool counts =
                go_to(sample, OUTER, 0) && go_to(sample, TESTED, 1) && go_to(sample, INNER, 0);
            dependent += depends;
            independent += counts && !depends;
            proved += counts && is_claimed;
        }
    }
    print_message("%d dependent; %d independent, of which %d proved\n", dependent, independent,
                  proved);
    assert_true(dependent > NESTS / 2 && independent > NESTS / 2);
    assert_true(proved > independent / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_brute_force)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
