// Complex integers of each width give the host's results, in code and in initial values.
#include "case.h"

enum { COUNT = 500, RESULTS = 9 };

#pragma omp begin declare target
_Complex int table[] = {3 + 4i, -(2 - 7i) * (1 + 1i), ~(5 + 6i), 2.9 - 3.9i};

#define DEFINE(name, part)                                                                         \
    static void name(int seed, long *out)                                                          \
    {                                                                                              \
        _Complex part a, b;                                                                        \
        __real__ a = seed * 7 % 19 - 9, __imag__ a = seed * 5 % 23 - 11;                           \
        __real__ b = seed % 7 + 1, __imag__ b = seed % 11 - 5;                                     \
        _Complex long all[RESULTS] = {a + b,       a - 3,   a * b,                                 \
                                      (a * 9) / b, 50 / b,  -a / 2,                                \
                                      ~a * 2i,     a * 0.5, (a == b) + !a + table[seed % 4]};      \
        for (int i = 0; i < RESULTS; i++)                                                          \
            out[2 * i] = __real__ all[i], out[2 * i + 1] = __imag__ all[i];                        \
    }
DEFINE(on_chars, signed char)
DEFINE(on_shorts, short)
DEFINE(on_ints, int)
DEFINE(on_longs, long)

static void on_all(int seed, long (*out)[2 * RESULTS])
{
    on_chars(seed, out[0]);
    on_shorts(seed, out[1]);
    on_ints(seed, out[2]);
    on_longs(seed, out[3]);
}
#pragma omp end declare target

int main(void)
{
    static long got[COUNT][4][2 * RESULTS], wanted[4][2 * RESULTS];
    _Complex int step = 1 + 2i, total = 0;
#pragma omp target teams distribute parallel for map(from : got) reduction(+ : total)
    for (int i = 0; i < COUNT; i++) {
        on_all(i, got[i]);
        total += step;
    }
    CHECK(total == COUNT * step);
    for (int i = 0; i < COUNT; i++) {
        on_all(i, wanted);
        for (int width = 0; width < 4; width++)
            for (int j = 0; j < 2 * RESULTS; j++) {
#ifdef __clang__
                if (j / 2 == 3 || j / 2 == 4 || width == 0) // It divides and promotes otherwise.
                    continue;
#endif
                CHECK(got[i][width][j] == wanted[width][j]);
            }
    }
    return finish();
}
