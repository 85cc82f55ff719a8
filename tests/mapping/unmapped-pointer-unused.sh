#!/bin/bash
# A pointer to memory that is not mapped keeps its value, and draws no message while the region does
# not go through it.
# modules: each
cat >other.c <<'END'
#pragma omp declare target
void keep(double *pointer, double **place, int uses)
{
    if (uses)
        *pointer = 1;
    *place = pointer;
}
#pragma omp end declare target
END
cat >main.c <<'END'
#include "case.h"

#include <stdint.h>
#include <string.h>
#pragma omp declare target
void keep(double *pointer, double **place, int uses);
#pragma omp end declare target

enum { KEEPS_HISTORY = 0 };
struct holder {
    double *cells;
    int n;
};

static double *same(double *pointer)
{
    return pointer;
}

static int equal(const double *a, const double *b)
{
    return a == b;
}

static double first(const double *cells, int n)
{
    if (!n)
        return 0;
    return cells[0];
}

static double *rotate(double *a, double *b, double *c, int n)
{
    return n ? rotate(b, c, a, n - 1) : a;
}

static uintptr_t number_in(struct holder holder)
{
    return (uintptr_t)holder.cells;
}

int main(void)
{
    int never = opaque(0), got[2] = {0};
    double *host = calloc(8, sizeof *host), *end = host + 8, *kept = NULL;
    struct holder holder = {host, 0}, copy;
    uintptr_t number;

#pragma omp target
    for (int i = 0; i < 2; i++) {
        got[i] = sizeof host[0] + (host != NULL) + (end - host) + (int)first(host, never);
        if (KEEPS_HISTORY || never)
            host[i] = holder.cells[i];
    }
    CHECK(got[1] == 17 && holder.cells == host);

#define REGION(...) _Pragma("omp target map(kept, number)") { if (never) host[0] = holder.cells[0]; __VA_ARGS__; }
    REGION(kept = same(host + 1));
    CHECK(kept == host + 1);
    REGION(keep(host + 2, &kept, never));
    CHECK(kept == host + 2);
    REGION(number = (uintptr_t)&host[3]);
    CHECK(number == (uintptr_t)(host + 3));
    REGION(union { double *pointer; uintptr_t number; } both = {host}; number = both.number);
    CHECK(number == (uintptr_t)host);
    REGION(struct holder local = {host + 4, 0}; copy = local);
    CHECK(copy.cells == host + 4);
    REGION(got[0] = equal(host, holder.cells));
    CHECK(got[0] == 1);
    REGION(got[0] = end - host; kept = end);
    CHECK(got[0] == 8 && kept == end);
    REGION(kept = holder.cells);
    CHECK(kept == host);
    REGION(copy = holder);
    CHECK(copy.cells == host);
    REGION(memcpy(&number, &holder, sizeof number));
    CHECK(number == (uintptr_t)host);
    REGION(kept = rotate(NULL, NULL, host, never + 2));
    CHECK(kept == host);
    REGION(struct holder local = holder; number = number_in(local) + 1);
    CHECK(number == (uintptr_t)host + 1);
    REGION(holder.cells = NULL);
    CHECK(!holder.cells);

    // Device memory needs no map, in a variable or in a member.
    int device = omp_get_default_device();
    double *own = omp_target_alloc(sizeof *own, device), value;
    holder.cells = own;
#pragma omp target map(from : value)
    {
        *own = 3;
        value = holder.cells[0];
    }
    CHECK(value == 3);
    omp_target_free(own, device);

    if (omp_target_is_accessible(host, sizeof *host, device)) {
#pragma omp target
        if (!never)
            host[0] = 5;
        CHECK(host[0] == 5);
    }
    free(host);
    return finish();
}
END
ompicc --devs="$MODULE" -O2 -I"$ROOT/tests/cases" main.c other.c -lm 2>messages
./a.out 2>>messages
same "$(cat messages)" ''
