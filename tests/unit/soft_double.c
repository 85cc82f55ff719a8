/* The device library's software doubles, compiled for the host and held against its hardware and
 * its libm: bit for bit where the result is exact, and within the manual's bounds elsewhere. */
#include "unit.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* X(name, units in the last place allowed, the range that is sampled densely) */
// clang-format off
#define UNARY_FUNCTIONS(X)                                                                         \
    X(sqrt, 0, 100) X(fabs, 0, 9) X(trunc, 0, 9) X(floor, 0, 9) X(ceil, 0, 9) X(round, 0, 9)       \
    X(rint, 0, 9) X(logb, 0, 9) X(exp, 2, 750) X(exp2, 2, 1100) X(exp10, 2, 330) X(expm1, 2, 3)    \
    X(log, 1, 3) X(log2, 1, 3) X(log10, 1, 3) X(log1p, 1, 3) X(cbrt, 1, 100) X(sinh, 3, 3)         \
    X(cosh, 3, 720) X(tanh, 4, 3) X(asinh, 3, 3) X(acosh, 3, 3) X(atanh, 3, 1) X(erf, 4, 3)        \
    X(erfc, 16, 6) X(tgamma, 8, 180) X(sin, 2, 100) X(cos, 2, 100) X(tan, 4, 100) X(asin, 4, 1)    \
    X(acos, 4, 1) X(atan, 3, 3)
#define BINARY_FUNCTIONS(X)                                                                        \
    X(fmod, 0, 9) X(copysign, 0, 9) X(fdim, 0, 9) X(nextafter, 0, 9) X(pow, 3, 150)                \
    X(hypot, 2, 9) X(atan2, 3, 9)
// clang-format on

typedef double Unary(double), Binary(double, double);

#define X(name, bound, range) Unary ompicc_soft_##name;
UNARY_FUNCTIONS(X)
#undef X
#define X(name, bound, range) Binary ompicc_soft_##name;
BINARY_FUNCTIONS(X)
#undef X
Unary ompicc_soft_negate, ompicc_soft_lgamma;
Binary ompicc_soft_add, ompicc_soft_subtract, ompicc_soft_multiply, ompicc_soft_divide;
Binary ompicc_soft_remainder, ompicc_soft_fmin, ompicc_soft_fmax;
double ompicc_soft_fma(double a, double b, double c);
double ompicc_soft_ldexp(double a, int count);
int ompicc_soft_ilogb(double a);
int ompicc_soft_equal(double a, double b);
int ompicc_soft_less(double a, double b);
int ompicc_soft_less_equal(double a, double b);
double ompicc_soft_from_unsigned(uint64_t value);
double ompicc_soft_from_signed(int64_t value);
uint64_t ompicc_soft_to_integer(double a);
double ompicc_soft_from_float(float value);
float ompicc_soft_to_float(double a);
double ompicc_soft_atomic_add(double *place, double value);

/* The builtins that the library stands on. */
#define REINTERPRET(name, To, From)                                                                \
    To name(From from)                                                                             \
    {                                                                                              \
        To to;                                                                                     \
        memcpy(&to, &from, sizeof to);                                                             \
        return to;                                                                                 \
    }

REINTERPRET(ompicc_bits_of_double, uint64_t, double)
REINTERPRET(ompicc_double_of_bits, double, uint64_t)
REINTERPRET(ompicc_bits_of_float, uint32_t, float)
REINTERPRET(ompicc_float_of_bits, float, uint32_t)

int ompicc_leading_zeros64(uint64_t x)
{
    return x ? __builtin_clzl(x) : 64;
}

uint64_t ompicc_multiply_high64(uint64_t a, uint64_t b)
{
    return (uint64_t)((unsigned __int128)a * b >> 64);
}

uint64_t ompicc_atomic_load64(uint64_t *place)
{
    return __atomic_load_n(place, __ATOMIC_RELAXED);
}

uint64_t ompicc_atomic_compare_swap64(uint64_t *place, uint64_t expected, uint64_t desired)
{
    return __sync_val_compare_and_swap(place, expected, desired);
}

enum { SAMPLES = 40000 };

static uint64_t random_bits(void)
{
    static uint64_t state = 1;
    uint64_t bits = 0;
    for (int part = 0; part < 3; part++)
        bits = bits << 22 ^ next_random(&state);
    return bits;
}

/* A mix of special values, any bits at all, values with few digits, and values within `range`. */
static double sample(double range)
{
    static const double special[] = {0,      1,   2,       0.5,     1.5,       2.5,
                                     3,      27,  DBL_MAX, DBL_MIN, 0x1p-1074, FLT_MAX,
                                     0x1p52, NAN, 10,      INFINITY};
    uint64_t choice = random_bits();
    double sign = choice & 8 ? -1 : 1, unit = (double)(random_bits() >> 11) * 0x1p-53;
    switch (choice % 8) {
    case 0:
        return sign * special[(choice >> 8) % (sizeof special / sizeof *special)];
    case 1:
        return ompicc_double_of_bits(random_bits()) + 0.0; /* The sum quietens a NaN. */
    case 2:
        return sign * ldexp(floor(unit * 64), (int)(choice >> 8 & 127) - 64);
    case 3:
        return sign * ldexp(unit, choice & 16 ? -1020 : -(int)(choice >> 8 & 31));
    case 4:
        return sign * (1 + ldexp(unit - 0.5, -(int)(choice >> 8 & 63)));
    default:
        return sign * unit * range;
    }
}

static void check(const char *name, double a, double b, double got, long double exact, double bound)
{
    double wanted = (double)exact;
    if (isnan(wanted) ? isnan(got) : ompicc_bits_of_double(got) == ompicc_bits_of_double(wanted))
        return;
    double unit = ldexp(1, (fabs(wanted) < DBL_MIN ? -1022 : ilogb(wanted)) - 52);
    if (!isfinite(wanted) || signbit(got) != signbit(wanted) ||
        !(fabsl(got - exact) < bound * unit))
        fail_msg("%s(%a, %a) gave %a, not %a", name, a, b, got, wanted);
}

static void arithmetic_matches_hardware(void **state)
{
    (void)state;
    for (int i = 0; i < 8 * SAMPLES; i++) {
        double a = sample(9), b = sample(9), c = i % 4 ? sample(9) : -a * b;
        int count = (int)(random_bits() % 4400) - 2200;
        check("add", a, b, ompicc_soft_add(a, b), a + b, 0);
        check("subtract", a, b, ompicc_soft_subtract(a, b), a - b, 0);
        check("multiply", a, b, ompicc_soft_multiply(a, b), a * b, 0);
        check("divide", a, b, ompicc_soft_divide(a, b), a / b, 0);
        check("negate", a, 0, ompicc_soft_negate(a), -a, 0);
        check("fma", a, b, ompicc_soft_fma(a, b, c), fma(a, b, c), 0);
        check("ldexp", a, count, ompicc_soft_ldexp(a, count), ldexp(a, count), 0);
        if (i % 16 == 0)
            check("remainder", a, b, ompicc_soft_remainder(a, b), remainderl(a, b), 0);
        check("fmin", a, b, ompicc_soft_fmin(a, b) + 0.0, fmin(a, b) + 0.0, 0);
        check("fmax", a, b, ompicc_soft_fmax(a, b) + 0.0, fmax(a, b) + 0.0, 0);
        assert_int_equal(ompicc_soft_equal(a, b), a == b);
        assert_int_equal(ompicc_soft_less(a, b), a < b);
        assert_int_equal(ompicc_soft_less_equal(a, b), a <= b);
        if (isfinite(a) && a != 0)
            assert_int_equal(ompicc_soft_ilogb(a), ilogb(a));
        c = a;
        check("atomic", a, b, ompicc_soft_atomic_add(&c, b), a, 0);
        check("atomic", a, b, c, a + b, 0);
    }
}

static void conversions_match_hardware(void **state)
{
    (void)state;
    for (int i = 0; i < 10 * SAMPLES; i++) {
        uint64_t whole = random_bits() >> i % 64 << i % 7;
        double a = sample(i % 2 ? 1e19 : 1e-37);
        float f = ompicc_float_of_bits((uint32_t)whole);
        check("unsigned", (double)whole, 0, ompicc_soft_from_unsigned(whole), (double)whole, 0);
        check("signed", (double)whole, 0, ompicc_soft_from_signed((int64_t)whole),
              (double)(int64_t)whole, 0);
        check("from float", f, 0, ompicc_soft_from_float(f), f, 0);
        check("to float", a, 0, ompicc_soft_to_float(a), (float)a, 0);
        if (a > -0x1p63 && a < 0x1p64)
            assert_int_equal(ompicc_soft_to_integer(a), a < 0 ? (uint64_t)(int64_t)a : (uint64_t)a);
    }
}

/* An exact result is compared with the double function, which does not round twice. */
static void functions_keep_their_bounds(void **state)
{
    (void)state;
    for (int i = 0; i < SAMPLES; i++) {
        double a, b;
#define X(name, bound, range)                                                                      \
    a = sample(range);                                                                             \
    check(#name, a, 0, ompicc_soft_##name(a), bound ? name##l(a) : name(a), bound);
        UNARY_FUNCTIONS(X)
#undef X
#define X(name, bound, range)                                                                      \
    a = sample(range);                                                                             \
    b = sample(range);                                                                             \
    check(#name, a, b, ompicc_soft_##name(a, b), bound ? name##l(a, b) : name(a, b), bound);
        BINARY_FUNCTIONS(X)
#undef X
    }
}

/* Near its zeros the error of lgamma is absolute. */
static void lgamma_keeps_its_bound(void **state)
{
    (void)state;
    for (int i = 0; i < SAMPLES; i++) {
        double a = sample(30), got = ompicc_soft_lgamma(a);
        if (!(fabsl(got - lgammal(a)) < 2 * DBL_EPSILON))
            check("lgamma", a, 0, got, lgammal(a), 4);
    }
}

static void whole_results_are_exact(void **state)
{
    (void)state;
    double power_of_ten = 1;
    for (int n = 0; n < 16; n++, power_of_ten *= 10) {
        assert_true(ompicc_soft_pow(10, n) == power_of_ten);
        assert_true(ompicc_soft_log10(power_of_ten) == n);
        assert_true(ompicc_soft_exp2(n) == 1 << n && ompicc_soft_log2(1 << n) == n);
        assert_true(ompicc_soft_cbrt(n * n * n) == n && ompicc_soft_pow(n, 2) == n * n);
    }
    assert_true(ompicc_soft_tgamma(6) == 120);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_matches_hardware), cmocka_unit_test(conversions_match_hardware),
        cmocka_unit_test(functions_keep_their_bounds), cmocka_unit_test(lgamma_keeps_its_bound),
        cmocka_unit_test(whole_results_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
