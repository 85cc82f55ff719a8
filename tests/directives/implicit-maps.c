// What a region needs and no clause names: constants, the path to a section, a callee's global.
#include "case.h"

struct series {
    int count;
    int *values;
};

struct pair {
    int tag;
    struct vector {
        int length, *items;
    } inner;
};
#pragma omp declare mapper(struct vector v) map(v, v.items[0 : v.length])

struct bare {
    int count, *items;
};
#pragma omp declare mapper(struct bare b) map(iterator(k = 0 : b.count), tofrom : b.items[k])

static const int primes[4] = {2, 3, 5, 7};
static int bias;

static int biased(int value)
{
    return value + bias;
}

int main(void)
{
    int first[4] = {0}, second[4] = {0}, third[4] = {0}, fourth[4] = {0}, *rows[2] = {third, third};
    struct series series = {4, first}, behind = {4, second}, *p = &behind;
    struct pair pair = {9, {4, fourth}};

    for (bias = 10; bias <= 20; bias += 10) {
#pragma omp target map(series.values[0 : 4], p->values[0 : 4], rows[1][0 : 4])
        for (int i = 0; i < series.count && i < p->count; i++) {
            series.values[i] = biased(primes[i]);
            p->values[i] += i;
            rows[1][i] -= i;
            pair.inner.items[i] += pair.tag;
        }
        CHECK(first[3] == 7 + bias);
    }
    CHECK(series.values == first && p->values == second && rows[1] == third);
    CHECK(second[3] == 6 && third[3] == -6 && fourth[3] == 18 && pair.inner.items == fourth);
    struct bare bare = {3, first};
#pragma omp target
    bare.items[2] = bare.count;
    CHECK(first[2] == 3 && bare.items == first);
    return finish();
}
