// Variable-length types that mix fixed and variable extents, in casts, typedefs and arithmetic.
#include "parts/against_host.h"
#include <stdint.h>

static int trace(int n, int m[static n][n])
{
    return n == 1 ? m[0][0] : m[n - 1][n - 1] + m[0][n - 1];
}

static long depth(int n)
{
    int mine[n + 1];
    mine[n] = n;
    return n == 0 ? 0 : depth(n - 1) + mine[n] + sizeof mine;
}

static void exercise(int seed, Notes *notes)
{
    int n = 1 + seed % 4, m = 2 + seed % 3;
    short a[2][n][3];
    struct {
        char c;
        double d;
    } records[m][n];
    for (int i = 0; i < 6 * n; i++)
        ((short *)a)[i] = i;
    NOTE(a[1][n - 1][2] + **a[1] + (*a)[0][1]);
    NOTE(sizeof a + sizeof a[0] * 100 + sizeof a[0][0] * 10000 + sizeof records);
    short(*whole)[2][n][3] = &a, (*plane)[n][3] = a;
    NOTE((char *)(whole + 1) - (char *)a);
    NOTE((*++plane)[0][1]);
    plane -= 1;
    NOTE(&a[2] - plane);
    records[m - 1][n - 1].d = seed;
    NOTE_REAL((*records + m * n - 1)->d);

    int k = m;
    typedef int Row[k++];
    Row square[m];
    __typeof__(square) other;
    for (int i = 0; i < m * m; i++)
        other[i / m][i % m] = square[i / m][i % m] = i * k;
    NOTE(trace(m, square) + trace(m, other) + ((int(*)[1][k - 1]) other)[1][0][1]);

    const int fixed = 4;
    _Alignas(64) char aligned[n], known[fixed];
    known[3] = aligned[n - 1] = 1;
    NOTE((uintptr_t)aligned % 64 + (uintptr_t)known % 64 + sizeof known + known[3]);
    NOTE(depth(seed));
}
