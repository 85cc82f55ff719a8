/* Regions that are not waited for give what they would if each were, however the loop is spelled,
 * and also when another thread comes to the device meanwhile. */
// flags: -pthread
#include "case.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>

enum { N = 1000, STEPS = 1500 };
static long cells[N], spare[N];

typedef struct {
    long factor, offset;
} Rule;

static void advance(const long *from, long *to, Rule rule, const long weights[2], int on_device)
{
#pragma omp target teams loop firstprivate(rule) map(to : from[ : N], weights[ : 2])               \
    map(from : to[ : N]) if (on_device)
    for (int i = 0; i < N; i++)
        to[i] = (from[(i + 1) % N] * rule.factor + weights[i % 2] + rule.offset) % 100003;
}

static void simulate(long *from, long *to, int on_device)
{
    __label__ done;
    Rule rule = {3, 0};
    long weights[2] = {0};
    for (int step = 0;; step++) {
        rule.offset = step;
        weights[step % 2] += 7;
        if (step == STEPS)
            goto done;
        else if (step % 1100 == 0)
            fflush(stdout);
        else
            rule.factor = 2 + step % 5;
        advance(from, to, rule, weights, on_device);
        long *written = to;
        to = from, from = written;
    }
done:;
}

static void check_results(void)
{
    static long expected[N], other[N];
#pragma omp target data map(cells, spare)
    simulate(cells, spare, 1);
    simulate(expected, other, 0);
    for (int i = 0; i < N; i++)
        CHECK(cells[i] == expected[i]);
}

static void add_rows(long *to, const long *from, int rows, int length, int stride, int on_device)
{
#pragma omp target teams distribute parallel for if (on_device)
    for (int row = 0; row < rows; row++)
        for (int i = 0; i < length; i++)
            to[row * stride + i] += from[row * stride + i] % 7;
}

/* What suited one launch is no guide to the next: here the sizes change, and the inner loop's
 * iterations are independent only at times. */
static void check_changing_launches(void)
{
    static long expected[N], other[N];
    for (int i = 0; i < N; i++)
        expected[i] = cells[i] = other[i] = spare[i] = i;
#pragma omp target data map(cells, spare)
    for (int step = 0; step < 24; step++)
        add_rows(cells + 2, step % 4 < 2 ? spare : cells, 1 + step / 6, 8 << step % 5, 200, 1);
    for (int step = 0; step < 24; step++)
        add_rows(expected + 2, step % 4 < 2 ? other : expected, 1 + step / 6, 8 << step % 5, 200,
                 0);
    for (int i = 0; i < N; i++)
        CHECK(cells[i] == expected[i]);
}

/* A wait takes nothing from a statement: neither its attributes nor its pragma. */
static void check_attributes(void)
{
    for (int step = 0; step < 3; step++) {
#pragma omp target map(alloc : cells)
        cells[0] = step;
        __attribute__((aligned(4096))) char aligned = (char)fflush(stdout);
        CHECK(__alignof__(aligned) == 4096);
    }
}

static void check_pragma(void)
{
    for (int step = 0; step < 3; step++) {
#pragma omp target map(alloc : cells)
        cells[0] = step;
#pragma GCC unroll 2
        for (int k = 0; k < 2; k++)
            fflush(stdout);
    }
}

static void check_errno(double negative)
{
    errno = 0;
    for (int step = 0; step < 3; step++) {
#pragma omp target map(alloc : cells)
        cells[0] = step;
    }
    double root = sqrt(negative);
    CHECK(errno == EDOM && isnan(root));
}

/* Whichever thread unmaps the array last brings back what every kernel has added. */
static void *unmap(void *unused)
{
#pragma omp target exit data map(from : cells)
    return unused;
}

static void check_newcomer(void)
{
    for (int i = 0; i < N; i++)
        cells[i] = 0;
#pragma omp target enter data map(to : cells)
    pthread_t thread;
    for (int step = 0; step < 300; step++) {
        if (step == 5)
            pthread_create(&thread, NULL, unmap, NULL);
#pragma omp target teams loop
        for (int i = 0; i < N; i++)
            cells[i]++;
    }
    pthread_join(thread, NULL);
    CHECK(cells[0] == 300 && cells[N - 1] == 300);
}

int main(int argc, char **argv)
{
    check_results();
    check_changing_launches();
#pragma omp target data map(to : cells)
    {
        check_attributes();
        check_pragma();
        check_errno(-argc);
    }
    check_newcomer();
    return finish();
}
