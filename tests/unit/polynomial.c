/* Random polynomials keep the laws of arithmetic, at random values of their variables. */
#include "nest/describe/polynomial.h"

#include "evaluate.h"
#include "ir/build.h"

enum { VARIABLES = 3, ROUNDS = 2000 };

static uint64_t seed = 1;
static IrVariable *variables[VARIABLES];
static int64_t point[VARIABLES];
static Table values;

static int64_t between(int low, int high)
{
    return low + (int64_t)(next_random(&seed) % (uint32_t)(high - low + 1));
}

/* It also moves the point at which polynomials are evaluated. */
static Polynomial random_polynomial(void)
{
    Polynomial sum = {0};
    for (int64_t terms = between(0, 4); terms > 0; terms--) {
        Polynomial term = polynomial_constant(between(-4, 4));
        for (int64_t degree = between(0, 2); degree > 0; degree--)
            term = polynomial_multiply(
                term, polynomial_factor(ir_variable(variables[between(0, VARIABLES - 1)])));
        sum = polynomial_add(sum, term);
    }
    for (int i = 0; i < VARIABLES; i++)
        point[i] = between(-9, 9);
    return sum;
}

static int64_t value_of(Polynomial a)
{
    return evaluate(polynomial_expr(a, IR_LONG), &values).value;
}

static void operations_are_those_of_numbers(void **unused)
{
    (void)unused;
    for (int round = 0; round < ROUNDS; round++) {
        Polynomial a = random_polynomial(), b = random_polynomial();
        assert_int_equal(value_of(polynomial_add(a, b)), value_of(a) + value_of(b));
        assert_int_equal(value_of(polynomial_subtract(a, b)), value_of(a) - value_of(b));
        assert_int_equal(value_of(polynomial_multiply(a, b)), value_of(a) * value_of(b));
        assert_int_equal(value_of(polynomial_scale(a, -3)), -3 * value_of(a));
    }
}

static void equal_values_have_one_form(void **unused)
{
    (void)unused;
    for (int round = 0; round < ROUNDS; round++) {
        Polynomial a = random_polynomial(), b = random_polynomial(), c = random_polynomial();
        assert_true(
            polynomial_equal(polynomial_multiply(a, polynomial_add(b, c)),
                             polynomial_add(polynomial_multiply(c, a), polynomial_multiply(b, a))));
        assert_int_equal(polynomial_subtract(a, a).count, 0);
        assert_true(!polynomial_equal(a, b) || value_of(a) == value_of(b));
    }
}

static void quotients_are_exact(void **unused)
{
    (void)unused;
    for (int round = 0; round < ROUNDS; round++) {
        Polynomial a = random_polynomial(), b = random_polynomial(), quotient;
        if (polynomial_divide(a, b, &quotient))
            assert_true(polynomial_equal(polynomial_multiply(quotient, b), a));
        /* Division by one term never misses. */
        if (b.count == 1) {
            assert_true(polynomial_divide(polynomial_multiply(a, b), b, &quotient));
            assert_true(polynomial_equal(quotient, a));
        }
    }
}

static void only_affine_ones_split(void **unused)
{
    (void)unused;
    Polynomial x = polynomial_factor(ir_variable(variables[0]));
    for (int round = 0; round < ROUNDS; round++) {
        Polynomial a = random_polynomial(), coefficient, rest;
        if (!polynomial_split(a, variables[0], &coefficient, &rest)) {
            assert_true(polynomial_mentions(a, variables[0]));
            continue;
        }
        assert_false(polynomial_mentions(coefficient, variables[0]));
        assert_false(polynomial_mentions(rest, variables[0]));
        assert_true(polynomial_equal(polynomial_add(polynomial_multiply(coefficient, x), rest), a));
        bool is_square = coefficient.count;
        assert_int_equal(
            polynomial_split(polynomial_multiply(a, x), variables[0], &coefficient, &rest),
            !is_square);
    }
}

int main(void)
{
    for (int i = 0; i < VARIABLES; i++) {
        variables[i] = ir_new_variable("x", IR_LONG);
        table_put(&values, variables[i], &point[i]);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operations_are_those_of_numbers),
        cmocka_unit_test(equal_values_have_one_form),
        cmocka_unit_test(quotients_are_exact),
        cmocka_unit_test(only_affine_ones_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
