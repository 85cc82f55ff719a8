/* C as the host has it. */
#include "check.h"

#include <math.h>

static bool grid(void)
{
    static int cells[7][11][37];
    int depth = opaque(7);
#pragma omp target teams distribute parallel for collapse(3) map(cells)
    for (int z = 0; z < depth; z++)
        for (int y = 0; y < 11; y++)
            for (int x = 0; x < 37; x++)
                cells[z][y][x] += !omp_is_initial_device();
    return all_equal((const int *)cells, sizeof cells / sizeof(int), 1);
}

static unsigned long mix(unsigned long seed)
{
    seed *= 0x9e3779b97f4a7c15;
    return (seed >> 29) / 1000003 + (unsigned long)((long)seed % 77777777777);
}

static bool long_integers(void)
{
    static unsigned long got[N];
#pragma omp target teams distribute parallel for map(from : got)
    for (int i = 0; i < N; i++)
        got[i] = mix(i);
    for (int i = 0; i < N; i++)
        if (got[i] != mix(i))
            return false;
    return true;
}

static double wave(double x)
{
    return sqrt(x) * exp(-x / 64) + cos(x) + rint(-x / 2);
}

static bool doubles(void)
{
    double got[64];
#pragma omp target teams distribute parallel for map(from : got)
    for (int i = 0; i < 64; i++)
        got[i] = wave(i);
    for (int i = 0; i < 64; i++)
        if (!(fabs(got[i] - wave(i)) < 1e-13))
            return false;
    return true;
}

typedef struct {
    long low, high;
} Pair;

static long through_union(Pair pair)
{
    for (int round = 0; round < 2; round++) {
        union {
            Pair pair;
            unsigned words[4];
        } both = {pair};
        both.words[2]++;
        pair.high += both.pair.high;
    }
    return pair.high;
}

/* The count lies in the padding of the other member. */
typedef union {
    struct {
        int tag;
        long value;
    } wide;
    struct {
        int tag, count;
    } narrow;
} Tagged;

static Tagged incremented(Tagged tagged)
{
    tagged.narrow.count++;
    return tagged;
}

static bool unions(void)
{
    Tagged tagged = {.narrow = {1, 41}};
    Pair pair = {opaque(5), 6};
    long got = 0;
#pragma omp target map(from : got) map(tagged)
    {
        got = through_union(pair);
        tagged = incremented(tagged);
    }
    return got == through_union(pair) && tagged.narrow.count == 42;
}

static int is_odd(int n);

static int is_even(int n)
{
    return n == 0 || is_odd(n - 1);
}

static int is_odd(int n)
{
    return n != 0 && is_even(n - 1);
}

static bool recursion(void)
{
    int right[40];
#pragma omp target teams distribute parallel for map(from : right)
    for (int i = 0; i < 40; i++)
        right[i] = is_odd(i) == i % 2;
    return all_equal(right, 40, 1);
}

static bool large_private_array(void)
{
    enum { LENGTH = 20000, STRIDE = 1000 };
    int right[16], first = opaque(3);
#pragma omp target teams distribute parallel for map(from : right)
    for (int i = 0; i < 16; i++) {
        long own[LENGTH], sum = 0;
        for (int at = first; at < LENGTH; at += STRIDE)
            own[at] = i;
        for (int at = LENGTH - STRIDE + first; at >= 0; at -= STRIDE)
            sum += own[at];
        right[i] = sum == (long)i * (LENGTH / STRIDE);
    }
    return all_equal(right, 16, 1);
}

const Check language_checks[] = {{"grid", grid},
                                 {"long-integers", long_integers},
                                 {"doubles", doubles},
                                 {"unions", unions},
                                 {"recursion", recursion},
                                 {"large-private-array", large_private_array},
                                 {NULL, NULL}};
