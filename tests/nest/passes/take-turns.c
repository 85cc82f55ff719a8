/* Lanes take turns over the least code that gives back the locks that it takes. */
// dump: take-turns
#include <omp.h>

void short_stretch(int n, int *a, omp_lock_t *lock)
{
#pragma omp target teams distribute parallel for
    for (int i = 1; i < n; i++) {
        a[i] = 7;
        omp_set_lock(lock);
        a[0] += 1;
        omp_unset_lock(lock);
    }
    // shows: a[i] = 7
    // shows: while turn < ompicc_turn_count()
    // shows: omp_set_lock(
    // shows: omp_unset_lock(
    // shows: turn = turn +
}

void held_across_iterations(int n, int *a, omp_lock_t *lock)
{
#pragma omp target teams distribute parallel for
    for (int i = 1; i < n; i++) {
        a[i] = 7;
        for (int j = 0; j < n; j++)
            if (j % 2)
                omp_unset_lock(lock);
            else
                omp_set_lock(lock);
    }
    // shows: while turn < ompicc_turn_count()
    // shows: a[i] = 7
}

void critical(int n, int *a)
{
#pragma omp target teams distribute parallel for
    for (int i = 1; i < n; i++) {
#pragma omp critical
        a[0] += i;
    }
    // shows: == ompicc_unknown_zero()
    // lacks: ompicc_turn_count
}
