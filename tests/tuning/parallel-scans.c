// Scans of any length give the sequential results, and so do those that cannot run in parallel.
#include "case.h"
#include "sizes.h"

enum { CELLS = ROWS * COLUMNS };

static void inclusive(int n, const int *in, long *out)
{
    long sum = 7;
    int top = -5;
#pragma omp target parallel for reduction(inscan, + : sum) reduction(inscan, max : top)
    for (int i = 0; i < n; i++) {
        sum += in[i];
        top = in[i] + i / 9 > top ? in[i] + i / 9 : top;
#pragma omp scan inclusive(sum, top)
        out[i] = sum * 3 + top;
    }
#pragma omp target update from(out[ : n])
    long want = 7;
    int want_top = -5;
    for (int i = 0; i < n; i++) {
        want += in[i];
        want_top = in[i] + i / 9 > want_top ? in[i] + i / 9 : want_top;
        CHECK(out[i] == want * 3 + want_top);
    }
    CHECK(sum == want && top == want_top);
}

// With `shift` zero, an iteration's input is its own output.
static void exclusive(int n, long *out, int shift)
{
    unsigned long sum = 1, want = 1;
    const long *in = out + shift;
    for (int i = 0; i < n + shift; i++)
        out[i] = i % 11;
#pragma omp target update to(out[ : n + shift])
#pragma omp target
#pragma omp parallel for reduction(inscan, + : sum)
    for (int i = n - 1; i >= 0; i--) {
        out[i] = (long)(sum % 1000);
#pragma omp scan exclusive(sum)
        sum += in[i];
    }
#pragma omp target update from(out[ : n])
    for (int i = n - 1; i >= 0; i--) {
        CHECK(out[i] == (long)(want % 1000));
        want += shift ? (unsigned long)(i + shift) % 11 : want % 1000;
    }
}

static void compact(int n, const int *in, long *out)
{
    int kept = 0, want = 0;
#pragma omp target parallel for reduction(inscan, + : kept)
    for (int i = 0; i < n; i++) {
        if (in[i] > 0)
            out[kept] = i;
#pragma omp scan exclusive(kept)
        kept += in[i] > 0;
    }
#pragma omp target update from(out[ : n])
    for (int i = 0; i < n; i++)
        if (in[i] > 0)
            CHECK(out[want++] == i);
    CHECK(kept == want);
}

int main(void)
{
    static int in[CELLS];
    static long out[2 * CELLS];
    for (int i = 0; i < CELLS; i++)
        in[i] = i % 23 * 5 % 23 - 9;
    const int lengths[] = {0, 1, 300, 4096, 4097, CELLS};
#pragma omp target data map(to : in) map(alloc : out)
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        inclusive(lengths[i], in, out);
        exclusive(lengths[i], out, CELLS);
        exclusive(lengths[i], out, 0);
        compact(lengths[i], in, out);
    }
    return finish();
}
