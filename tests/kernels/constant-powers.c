// pow with a constant exponent is within one unit of the last place, and keeps its special values.
#include "case.h"

#include <float.h>

// clang-format off
#define EXPONENTS(X) X(1) X(2) X(3) X(4) X(7) X(12) X(31) X(-1) X(-2) X(-3) X(-6) X(-31)            \
    X(0.5) X(1.5) X(2.5) X(-0.5) X(-1.5) X(31.5) X(0)
// clang-format on
#define LISTED(exponent) exponent,
#define RAISED(exponent) wide[i][k] = pow(x[i], exponent), narrow[i][k++] = powf(x[i], exponent);

static const double exponents[] = {EXPONENTS(LISTED)};
enum { COUNT = 600, KINDS = sizeof exponents / sizeof *exponents };

static int agrees(double got, double want, double epsilon, double least)
{
    if (isnan(want) || isinf(want) || want == 0)
        return isnan(want) ? isnan(got) : got == want && !signbit(got) == !signbit(want);
    return fabs(got - want) <= fmax(fabs(want) * epsilon, least);
}

int main(void)
{
    static double x[COUNT] = {0,  -0.0, INFINITY, -INFINITY, NAN,    1,    -1,
                              10, -3,   1e300,    -1e300,    1e-300, 1e155};
    static double wide[COUNT][KINDS], of_two[COUNT];
    static float narrow[COUNT][KINDS];
    for (int i = 13; i < COUNT; i++)
        x[i] = exp((i % 41 - 20) * 0.137 + i * 1e-3) * (i % 5 ? 1 : -1);
#pragma omp target teams distribute parallel for
    for (int i = 0; i < COUNT; i++) {
        int k = 0;
        EXPONENTS(RAISED)
        of_two[i] = pow(2, i - 300);
    }
    for (int i = 0; i < COUNT; i++) {
        for (int k = 0; k < KINDS; k++) {
            CHECK(agrees(wide[i][k], pow(x[i], exponents[k]), DBL_EPSILON, 2 * DBL_TRUE_MIN));
            CHECK(agrees(narrow[i][k], powf(x[i], exponents[k]), FLT_EPSILON, FLT_MIN));
        }
        CHECK(of_two[i] == ldexp(1, i - 300));
    }
    CHECK(wide[7][5] == 1e12 && wide[8][4] == -2187);
    return finish();
}
