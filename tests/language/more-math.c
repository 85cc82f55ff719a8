// The math functions with pointer results at their edges, and the generators with a caller's state.
#define _GNU_SOURCE
#include "parts/against_host.h"
#include <float.h>

static void exercise(int seed, Notes *notes)
{
    static const double inputs[SEEDS] = {0,       -0.0,     1,         -2.5, 7.5,          1e300,
                                         DBL_MAX, INFINITY, -INFINITY, NAN,  DBL_TRUE_MIN, -1e-30};
    double x = inputs[seed], whole, sine, cosine;
    float narrow = seed == 10 ? 0.1f : x, narrow_whole;
    int exponent, quotient;
    NOTE_REAL(frexp(x, &exponent));
    NOTE(isfinite(x) ? exponent : 0);
    NOTE_REAL(frexpf(narrow, &exponent));
    NOTE_REAL(modf(x, &whole));
    NOTE_REAL(whole);
    NOTE_REAL(modff(narrow, &narrow_whole));
    NOTE_REAL(remquo(x, -0.7, &quotient));
    NOTE(isfinite(x) ? quotient % 8 : 0);
    NOTE_REAL(remquof(seed * 2.5f, 1, &quotient));
    NOTE(quotient % 8);
    NOTE_REAL(scalbln(x, seed % 2 ? 1L << 40 : -3));
    NOTE_REAL(nexttoward(x, 2));
    NOTE_REAL(nexttowardf(1 + seed, 1 + seed + (seed - 5) * 1e-12));
    NOTE(fpclassify(x) + 8 * !!signbit(narrow) + 16 * isinf(x) + 64 * islessgreater(x, 1));
    NOTE(isfinite(x) && fabs(x) < 9 ? lround(x) * 100 + llrintf(narrow) : 0);
    sincos(seed, &sine, &cosine);
    NOTE_ABOUT(sine + 3 * cosine + lgamma_r(0.5 - seed, &exponent) * 0, 14);
    NOTE(exponent);
    NOTE_ABOUT(lgammaf_r(3, &exponent), 5);
    NOTE_REAL(seed * (double)M_PIl);

    unsigned state = seed;
    unsigned short state48[3] = {1, seed, 0xf000};
    for (int i = 0; i < 3; i++) {
        NOTE(rand_r(&state));
        NOTE_REAL(erand48(state48));
        NOTE(jrand48(state48));
        NOTE(nrand48(state48));
    }
}
