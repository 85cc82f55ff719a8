// The Bessel functions agree with the host's in each of their ranges.
#include "parts/against_host.h"

static void exercise(int seed, Notes *notes)
{
    static const double points[SEEDS] = {0,    1e-200, 3e-9, 0.01, 0.9,      4.5,
                                         11.3, 24.99,  25,   70,   123456.7, INFINITY};
    double x = points[seed];
    NOTE_ABOUT(j0(-x), 14);
    NOTE_ABOUT(j1(-x), 14);
    NOTE_ABOUT(y0(x), 14);
    NOTE_ABOUT(y1(x), 14);
    NOTE_ABOUT(j0f(x) + y1f(x + 1), 5);
    for (int order = -3; order < 100; order += 17) {
        NOTE_ABOUT(jn(order, x), 14);
        NOTE_ABOUT(yn(order, x + 0.5), 13);
    }
    NOTE_ABOUT(log(jn(90, 1 + seed)), 14);
    NOTE(!!isnan(y0(-1 - seed)) + 2 * !!isnan(j0(NAN)));
}
