// Cycles with several entrances give the host's results, also on a GPU's row, which untangles them.
// env: OMPICC_OPENCL_MASK=cpu
#include "case.h"

static unsigned two_ways_in(unsigned n)
{
    unsigned sum = 0;
    if (n % 2)
        goto odd;
even:
    sum = sum * 3 + n;
    if (n-- == 0)
        return sum;
odd:
    sum ^= n << 2;
    if (n-- > 0)
        goto even;
    return ~sum;
}

static unsigned into_nested_loops(unsigned n)
{
    unsigned sum = 1, i = 1, j = 2;
    for (unsigned round = 0; round < 3; round++) {
        if ((n + round) % 3 == 0)
            goto deep;
        if (n % 5 == round)
            continue;
        for (i = 0; i < n % 4; i++) {
            j = 0;
            do {
                if (j == 1)
                    continue;
                sum += i;
            deep:
                sum = sum * 5 + j;
                if (sum % 7 == 0)
                    break;
            } while (++j < 4);
        }
        if (sum % 11 == 0)
            break;
    }
    return sum;
}

static unsigned duff(unsigned n)
{
    unsigned sum = 0, rounds = n / 3;
    switch (n % 3) {
        do {
        case 2:
            sum += 7;
            if (sum > 90)
                break;
        case 1:
            sum *= 2;
        default:
            sum++;
        } while (rounds--);
        sum += 1000;
    }
    return sum;
}

static unsigned between_branches(unsigned n)
{
    unsigned kept[2] = {n, 0};
    if (n % 2) {
    first:
        kept[1] += kept[0];
        if (kept[0] > 0)
            goto second;
    } else {
    second:
        if ((kept[0] /= 2) > 0)
            goto first;
    }
    return kept[1];
}

int main(void)
{
    enum { N = 60 };
    unsigned got[N][4];
#pragma omp target teams distribute parallel for map(from : got)
    for (unsigned n = 0; n < N; n++) {
        got[n][0] = two_ways_in(n);
        got[n][1] = into_nested_loops(n);
        got[n][2] = duff(n);
        got[n][3] = between_branches(n);
    }
    for (unsigned n = 0; n < N; n++) {
        CHECK(got[n][0] == two_ways_in(n) && got[n][1] == into_nested_loops(n));
        CHECK(got[n][2] == duff(n) && got[n][3] == between_branches(n));
    }
    return finish();
}
