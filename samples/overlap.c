/* Regions that do not wait: the host queues work in pieces, and goes on with its own.
 *
 *     ompicc -O2 overlap.c && ./a.out
 */
#include <stdio.h>

enum { PIECES = 4, SIZE = 100000 };

static long data[PIECES][SIZE];

int main(void)
{
    long sums[PIECES] = {0};

    for (int p = 0; p < PIECES; p++) {
        long *piece = data[p], *sum = &sums[p];
        /* `depend` orders the two steps of one piece. Different pieces may overlap. */
#pragma omp target teams distribute parallel for map(from : piece[0 : SIZE])                       \
    depend(out : piece[0]) nowait
        for (int i = 0; i < SIZE; i++)
            piece[i] = (long)p * SIZE + i;

#pragma omp target teams distribute parallel for map(to : piece[0 : SIZE])                         \
    reduction(+ : sum[0 : 1]) depend(in : piece[0]) nowait
        for (int i = 0; i < SIZE; i++)
            sum[0] += piece[i];
    }

    long expected = 0, total = 0;
    for (long i = 0; i < PIECES * SIZE; i++)
        expected += i;

#pragma omp taskwait
    for (int p = 0; p < PIECES; p++)
        total += sums[p];
    printf("device %ld, host %ld\n", total, expected); // out: device 79999800000, host 79999800000
    return 0;
}
