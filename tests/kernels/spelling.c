// What a careless printer would spell wrongly: extreme constants, signs, shadows, odd records.
#include "case.h"

#include <float.h>
#include <limits.h>
#include <stddef.h>

struct nothing {
};

struct odd {
    char odd;
    struct nothing hole;
    _Alignas(32) short wide;
    int (*rows)[2];
    long none[0];
    union {
        char letters[3];
        short number;
    };
};

static int (*second(int (*rows)[2]))[2]
{
    return rows + 1;
}

static struct nothing ignore(struct nothing given, int *calls)
{
    ++*calls;
    return given;
}

static void fill(int one, long *whole, double *real)
{
    int x = one, rows[2][2] = {{1, 2}, {3, 4}};
    struct odd odd[2] = {[1] = {.odd = -1, .wide = 5, .rows = rows, .letters = "ab"}};
    *whole++ = INT_MIN / 2 * one + (INT_MIN < one);
    *whole++ = LONG_MIN + one;
    *whole++ = UINT_MAX * one;
    *whole++ = - -x - -1 - (x - (x - 2));
    *whole++ = (x << 2 + x) & 12 | x ^ 3;
    *whole++ = (*second(odd[1].rows))[1] + odd[1].odd + odd[0].wide + odd[1].letters[1];
    *whole++ = (char *)odd[1].none - (char *)odd;
    {
        int y = x + 1;
        int x = y * 10;
        for (int y = 0; y < 2; y++) {
            int y = x;
            x = y + 1;
        }
        *whole++ = x + y;
    }
    odd[0].hole = ignore(odd[1].hole, &x);
    *whole++ = x;
    switch (x) {
        int late;
    case 1:
        break;
    default:
        late = 6;
        *whole++ = late;
    }
    *real++ = DBL_MAX * one;
    *real++ = -DBL_MIN * one;
    *real++ = FLT_MAX * one;
    *real++ = -INFINITY * one;
    *real++ = 0.1f * one;
    *real++ = 1e22 * one;
    *real++ = copysign(one, -0.0);
}

int main(void)
{
    enum { WHOLE = 10, REAL = 7 };
    long whole[2][WHOLE];
    double real[2][REAL];
    int one = opaque(1);
    fill(one, whole[0], real[0]);
#pragma omp target
    fill(one, whole[1], real[1]);
    for (int i = 0; i < WHOLE; i++)
        CHECK(whole[0][i] == whole[1][i]);
    for (int i = 0; i < REAL; i++)
        CHECK(real[0][i] == real[1][i]);
    return finish();
}
