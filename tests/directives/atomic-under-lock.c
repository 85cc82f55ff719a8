// `atomic` works on objects of 16 bytes and on bit-fields, in each of its forms.
#include "case.h"

#include <complex.h>

enum { N = 300 };

int main(void)
{
    double complex sum = 0, last = 0;
    __int128 ticket = (__int128)1 << 70, top = 0;
    struct {
        unsigned low : 11, high : 13;
    } counts = {0, 0};
    int seen[N] = {0}, torn = 0;
#pragma omp target teams distribute parallel for map(sum, last, ticket, top, counts, seen)         \
    reduction(+ : torn)
    for (int i = 0; i < N; i++) {
        double complex read;
        __int128 mine;
#pragma omp atomic
        sum = (1 - I) + sum;
#pragma omp atomic write
        last = i + i * I;
#pragma omp atomic read
        read = last;
        torn += creal(read) != cimag(read);
#pragma omp atomic capture
        mine = ticket++;
        seen[(int)mine] = 1;
#pragma omp atomic compare
        top = top < mine ? mine : top;
#pragma omp atomic
        counts.low++;
#pragma omp atomic
        counts.high += 3;
    }
    CHECK(sum == N - N * I && torn == 0);
    CHECK(ticket == ((__int128)1 << 70) + N && top == ticket - 1);
    CHECK(counts.low == N && counts.high == 3 * N);
    for (int i = 0; i < N; i++)
        CHECK(seen[i]);
    return finish();
}
