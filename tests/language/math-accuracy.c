// The device's libm stays within the bounds of docs/language.md, measured against long double.
// With an argument, it prints the largest error of each function.
#include "case.h"
#include <float.h>

/* The function, its range, and its bound in units in the last place. */
// clang-format off
#define FUNCTIONS(X)                                                                               \
    X(acos, -1, 1, 4) X(acosh, 1, 50, 4) X(asin, -1, 1, 4) X(asinh, -50, 50, 4)                    \
    X(atan, -50, 50, 5) X(atanh, -0.99, 0.99, 5) X(cbrt, -1e6, 1e6, 4) X(cos, -100, 100, 4)        \
    X(cosh, -50, 50, 4) X(erf, -5, 5, 16) X(erfc, -5, 8, 16) X(exp, -80, 80, 3)                    \
    X(exp2, -100, 100, 3) X(expm1, -2, 2, 3) X(log, 0.01, 100, 3) X(log10, 0.01, 100, 3)           \
    X(log1p, -0.9, 2, 2) X(log2, 0.01, 100, 3) X(sin, -100, 100, 4) X(sinh, -50, 50, 4)            \
    X(tan, -100, 100, 5) X(tanh, -5, 5, 5) X(tgamma, 0.1, 30, 16) X(sqrt, 0, 1e6, 3)
// clang-format on
#define OF_TWO(X) X(atan2, -9, 9, 6) X(hypot, -9, 9, 4) X(pow, 0.1, 9, 16)

#define ROW(name, low, high, bound) {#name, low, high, bound},
static const struct {
    const char *name;
    double low, high, bound;
} functions[] = {FUNCTIONS(ROW) OF_TWO(ROW)};

enum { COUNT = sizeof functions / sizeof *functions, SAMPLES = 2000 };

static float x[COUNT][SAMPLES], narrow[COUNT][SAMPLES];
static double wide[COUNT][SAMPLES];

static double units_off(long double got, long double want, int digits)
{
    return want == 0 ? got != 0 : fabsl(got - want) / ldexpl(1, ilogbl(want) - digits + 1);
}

int main(int argc, char **argv)
{
    (void)argv;
    for (int f = 0; f < COUNT; f++)
        for (int i = 0; i < SAMPLES; i++)
            x[f][i] = functions[f].low + (functions[f].high - functions[f].low) * drand48();

#pragma omp target teams distribute parallel for map(to : x) map(from : narrow, wide)
    for (int i = 0; i < SAMPLES; i++) {
        int f = 0;
#define ONE(name, ...) wide[f][i] = name(x[f][i]), narrow[f][i] = name##f(x[f][i]), f++;
#define TWO(name, ...)                                                                             \
    wide[f][i] = name(x[f][i], x[1][i] / 4), narrow[f][i] = name##f(x[f][i], x[1][i] / 4), f++;
        FUNCTIONS(ONE) OF_TWO(TWO);
    }

    double worst[COUNT][2] = {0};
    for (int i = 0; i < SAMPLES; i++) {
        long double want[COUNT], *next = want;
#define EXACT_ONE(name, ...) *next = name##l(x[next - want][i]), next++;
#define EXACT_TWO(name, ...) *next = name##l(x[next - want][i], x[1][i] / 4), next++;
        FUNCTIONS(EXACT_ONE) OF_TWO(EXACT_TWO);
        for (int f = 0; f < COUNT; f++) {
            CHECK(!isnan(narrow[f][i]) && !isnan(wide[f][i]));
            worst[f][0] = fmax(worst[f][0], units_off(narrow[f][i], want[f], FLT_MANT_DIG));
            worst[f][1] = fmax(worst[f][1], units_off(wide[f][i], want[f], DBL_MANT_DIG));
        }
    }
    for (int f = 0; f < COUNT; f++) {
        int holds = fmax(worst[f][0], worst[f][1]) <= functions[f].bound;
        if (argc > 1 || !holds)
            fprintf(stderr, "%-7s float %.1f, double %.1f\n", functions[f].name, worst[f][0],
                    worst[f][1]);
        CHECK(holds);
    }
    return finish();
}
