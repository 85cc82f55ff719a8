// kernels runs its loops in order and keeps real dependences sequential; serial runs just once.
// flags: -fopenacc
#include "openacc/acc-case.h"

static double accumulate(int n, double *restrict flow, double *restrict level, int *peak)
{
    double total = 0, rain = 1;
    int wettest = 0;
#pragma acc kernels copyout(flow[0 : n], level[0 : n])
    {
        for (int i = 0; i < n; i++)
            flow[i] = rain + i % 4;
        rain = 2;
        level[0] = flow[0];
        for (int i = 1; i < n; i++)
            level[i] = level[i - 1] + flow[i];
        for (int i = 0; i < n; i++)
            flow[i] = rain * level[n - 1 - i];
        for (int i = 0; i < n; i++) {
            total += flow[i];
            wettest = flow[i] > wettest ? flow[i] : wettest;
        }
    }
    CHECK(rain == 2);
    *peak = wettest;
    return total;
}

int main(void)
{
    int n = opaque(20000), peak = 0, *order = malloc(n * sizeof *order);
    double *flow = malloc(n * sizeof *flow), *level = malloc(n * sizeof *level);
    double total = accumulate(n, flow, level, &peak), running = 0, want = 0;
    for (int i = 0; i < n; i++) {
        running += 1 + i % 4;
        want += 2 * running;
        CHECK(level[i] == running && flow[n - 1 - i] == 2 * running);
        order[i] = i * 7 % n;
    }
    CHECK(total == want && peak == 5 * n);

#pragma acc kernels loop independent copyin(order[0 : n]) copyout(level[0 : n])
    for (int i = 0; i < n; i++)
        level[order[i]] = i;
    for (int i = 0; i < n; i++)
        CHECK(level[order[i]] == i);

    int entries = 0, hops = 0, at = 1;
#pragma acc serial copyin(order[0 : n]) copy(entries, hops)
    {
        entries++;
        do {
            at = order[at];
            hops++;
        } while (at != 1);
        at = -1;
    }
    CHECK(entries == 1 && hops == 100 && at == 1);
    return finish();
}
