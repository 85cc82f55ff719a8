// complex.h and tgmath.h on both sides of the branch cuts, and Annex G's infinities.
#include "parts/against_host.h"
#include <tgmath.h>

#ifndef CMPLX
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#endif

#define NOTE_COMPLEX(z, digits) (NOTE_ABOUT(creal(z), digits), NOTE_ABOUT(cimag(z), digits))
#define NOTE_ALL(z, digits)                                                                        \
    for (int f = 0; f < 15; f++) {                                                                 \
        __typeof__(z) all[] = {exp(z),  log(z),  sqrt(z),  sin(z),   cos(z),                       \
                               tan(z),  sinh(z), cosh(z),  tanh(z),  asin(z),                      \
                               acos(z), atan(z), asinh(z), acosh(z), atanh(z)};                    \
        NOTE_COMPLEX(all[f], digits);                                                              \
    }

#pragma omp declare target
static const double complex points[] = {
    0.5 + 0.25 * I,  CMPLX(-2, 0.0), CMPLX(-2, -0.0), CMPLX(3, 0.0), CMPLX(3, -0.0), CMPLX(0.0, 2),
    CMPLX(-0.0, -2), -4 - 7 * I,     1e-9 - 1e-9 * I, 30 + I,        -0.999 * I,     1.001,
};
#pragma omp end declare target

static void exercise(int seed, Notes *notes)
{
    double complex z = points[seed], w = points[(seed + 7) % 12];
    float complex narrow = z;
    NOTE_ALL(z, 12)
    NOTE_ALL(narrow, 5)
    NOTE_COMPLEX(pow(z, w / 8), 12);
    NOTE_COMPLEX(z / w, 14);
    NOTE_COMPLEX(narrow / (float complex)w, 6);
    NOTE_COMPLEX(2 / z - conj(narrow) * 3 + ~w, 12);
    NOTE_ABOUT(fabs(z) + carg(z) + fabs(narrow), 5);
    NOTE_COMPLEX(z * 1e300 / (w * 1e300), 13);

    double complex infinite = CMPLX(INFINITY, NAN), product = infinite * z, zero = 0 * seed;
    NOTE(isinf(creal(product)) || isinf(cimag(product)));
    NOTE(isinf(fabs(z / zero)) != 0);
    NOTE_REAL(fabs(z / CMPLX(INFINITY, INFINITY)));
    NOTE_COMPLEX(cproj(CMPLX(seed, -INFINITY)), 0);
    NOTE_COMPLEX(-z + 0.0, 0);

    __real__ z = seed;
    __imag__ z += 1;
    z++;
    NOTE_COMPLEX(z, 0);
    NOTE(!zero + 2 * (z && w) + 4 * (z == w) + 8 * (_Bool)w + (int)z);
    int whole = seed;
    whole *= 2 + I;
    NOTE(whole + sizeof sqrt(1.0f) + sizeof sqrt(seed));
    NOTE_ABOUT(sqrt(seed) * (double)3.14159265358979323846264338327950288L, 14);
}
