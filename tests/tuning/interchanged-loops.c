// A nest that is written against the layout of its arrays gives the same values, last ones too.
#include "case.h"

enum { A = 7, B = 33, C = 70 };
static int from[A][B][C], to[C][B][A];

int main(void)
{
    int a = opaque(A), i, j, k, last = 0;
    for (i = 0; i < A * B * C; i++)
        from[i / (B * C)][i / C % B][i % C] = i;
#pragma omp target teams distribute parallel for collapse(3) lastprivate(last, i, k)
    for (i = 0; i < a; i++)
        for (j = B - 1; j >= 0; j--)
            for (k = 0; k < C; k += 3)
                last = to[k][j][i] += from[i][j][k] + 1;
    CHECK(i == A && k == 72 && last == from[A - 1][0][69] + 1);
    for (i = 0; i < A; i++)
        for (j = 0; j < B; j++)
            for (k = 0; k < C; k++)
                CHECK(to[k][j][i] == (k % 3 ? 0 : from[i][j][k] + 1));
    return finish();
}
