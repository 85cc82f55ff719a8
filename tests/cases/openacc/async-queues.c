// Work on one queue runs in order with the values it was queued with, and wait joins the queues.
// flags: -fopenacc
#include "openacc/acc-case.h"

int main(void)
{
    int blocks = opaque(8), size = opaque(5000), n = blocks * size;
    double *in = malloc(n * sizeof *in), *out = calloc(n, sizeof *out), total = 0;
    for (int i = 0; i < n; i++)
        in[i] = i % 100;

#pragma acc data create(in[0 : n], out[0 : n]) copy(total)
    {
        for (int b = 0; b < blocks; b++) {
            int start = b * size, queue = 1 + b % 3;
#pragma acc update device(in[start : size]) async(queue)
#pragma acc parallel loop present(in[0 : n], out[0 : n]) async(queue)
            for (int i = start; i < start + size; i++)
                out[i] = 2 * in[i] + b;
#pragma acc update self(out[start : size]) async(queue)
        }
#pragma acc wait(2)
        CHECK(acc_async_test(2) && out[size + 7] == 15);
#pragma acc wait
        CHECK(acc_async_test_all());
        for (int i = 0; i < n; i++)
            CHECK(out[i] == 2 * (i % 100) + i / size);

#pragma acc parallel loop present(in[0 : n]) async(1)
        for (int i = 0; i < n; i++)
            in[i] = i;
#pragma acc kernels loop independent present(out[0 : n]) async(2)
        for (int i = 0; i < n; i++)
            out[i] = 3;
#pragma acc wait(1) async(2)
#pragma acc parallel loop present(in[0 : n], out[0 : n]) async(2)
        for (int i = 0; i < n; i++)
            out[i] *= in[n - 1 - i];
#pragma acc parallel loop present(out[0 : n]) reduction(+ : total) wait(2) async(3)
        for (int i = 0; i < n; i++)
            total += out[i];
        acc_wait(3);
    }
    CHECK(total == 1.5 * n * (n - 1));
    return finish();
}
