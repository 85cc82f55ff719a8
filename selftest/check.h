/* The checks of `ompiconf --selftest`, which builds them for each module with the installed ompicc.
 * Each is a small program that leans on one thing that drivers get wrong, on the default device. */
#pragma once

#include <omp.h>
#include <stdbool.h>
#include <stddef.h>

/* Enough for several teams, and few enough for a software renderer. */
enum { N = 3000 };

typedef struct {
    const char *name;
    bool (*is_right)(void);
} Check;

/* Each ends in one with no name. */
extern const Check atomic_checks[], barrier_checks[], language_checks[], lock_checks[],
    pointer_checks[], reduction_checks[];

/* Returns `value` in a way that no compiler can fold. */
int opaque(int value);
bool all_equal(const int *values, int count, int wanted);
