// `stripe`, `fuse` and `split` run the iterations in the order that they define, alone, stacked and
// shared out, and leave the loops' variables as the plain loops would.
#include "case.h"

#include <string.h>

#define NOTE(letter) (order[count++] = (char)(letter))

static void orders(int offload, int n)
{
    char order[64] = "";
    int count = 0, i = -1, j = -1, k = -1, untouched = -1;
#pragma omp target map(order, count, i, j, k, untouched) if (offload)
    {
#pragma omp stripe sizes(3)
        for (i = 0; i < n; i++)
            NOTE('0' + i);
        NOTE(' ');
#pragma omp fuse looprange(2, 2) apply(fused : unroll)
        {
            for (j = 0; j < 2; j++)
                NOTE('x');
            for (j = 0; j < n; j += 2) {
                if (j == 2)
                    continue;
                NOTE('a' + j);
            }
#pragma omp reverse
            for (k = 1; k <= 3; k++)
                NOTE('0' + k);
            for (int j = 0; j < 1; j++)
                NOTE('y');
        }
        NOTE(' ');
#pragma omp split counts(2, omp_fill, 1)
        for (int at = 0; at < 4; at++)
            NOTE('0' + at);
        NOTE(' ');
#pragma omp reverse
#pragma omp tile sizes(2)
        for (char *at = order; at < order + 5; at++)
            NOTE(*at);
        int none = 5;
#pragma omp interchange
        for (none = 3; none > n; none--)
            for (untouched = 0; untouched < 4; untouched++)
                NOTE('!');
        NOTE('0' + none);
    }
    CHECK(strcmp(order, "0361425 xxa32e1gy 0123 461033") == 0);
    CHECK(i == 7 && j == 8 && k == 4 && untouched == -1);
}

static void shared(int offload, int n)
{
    int a[40] = {0}, b[40] = {0}, i;
#pragma omp target teams distribute parallel for if (target : offload)
#pragma omp fuse
    {
        for (i = 0; i < n; i++)
            a[i] = i;
        for (i = 0; i < 40; i++)
            b[i] = a[i] + 1;
    }
#pragma omp target parallel for collapse(2) if (target : offload)
#pragma omp stripe sizes(6)
    for (i = 0; i < 40; i++)
        b[i] *= 2;
    for (i = 0; i < 40; i++)
        CHECK(b[i] == (i < n ? 2 * i + 2 : 2));
}

static void collapsed_on_the_host(int n)
{
    int visits[7][7] = {{0}}, last = -1;
#pragma omp parallel for collapse(2 + 2) num_threads(5) schedule(static, 1) lastprivate(last)
#pragma omp tile sizes(4, 3)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            visits[i][j]++, last = 10 * i + j;
    CHECK(last == 66);
#pragma omp parallel for collapse(3) num_threads(5) schedule(static, 1) lastprivate(last)
#pragma omp stripe sizes(3, 9)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            visits[i][j]++, last = 10 * i + j;
    CHECK(last == 56);
    for (int at = 0; at < n * n; at++)
        CHECK(visits[at / n][at % n] == 2);
}

int main(void)
{
    for (int offload = 0; offload < 2; offload++) {
        orders(offload, opaque(7));
        shared(offload, opaque(25));
    }
    collapsed_on_the_host(opaque(7));
    return finish();
}
