/* Threads take and free blocks while others merge a heap that is too small for them all. No two
 * share a block, and no memory is lost. */
// env: OMPICC_HEAP_SIZE=256K OMPICC_HEAP_FULL=null
#include "case.h"

enum { THREADS = 8192, ROUNDS = 24, HELD = 4, HEAP = 224 * 1024 };

static int churn(unsigned thread, int *served)
{
    volatile unsigned *held[HELD] = {0};
    unsigned counts[HELD] = {0}, random = thread * 2654435761U + 1;
    int faults = 0;
    for (int round = 0; round < ROUNDS + HELD; round++) {
        int slot = round % HELD;
        for (unsigned i = 0; held[slot] && i < counts[slot]; i += 3)
            faults += held[slot][i] != thread * HELD + slot;
        free((void *)held[slot]);
        random = random * 1664525 + 1013904223;
        counts[slot] = 1 + (random >> 8) % (1U << (random >> 28));
        held[slot] = round < ROUNDS ? malloc(counts[slot] * sizeof(unsigned)) : NULL;
        *served += held[slot] != NULL;
        for (unsigned i = 0; held[slot] && i < counts[slot]; i += 3)
            held[slot][i] = thread * HELD + slot;
    }
    return faults;
}

int main(void)
{
    int faults = 0, served = 0, is_whole = 0;
    void *kept;
#pragma omp target map(from : kept)
    kept = malloc(1);
#pragma omp target teams distribute parallel for reduction(+ : faults, served)
    for (unsigned thread = 0; thread < THREADS; thread++)
        faults += churn(thread, &served);
#pragma omp target teams num_teams(2) thread_limit(32) reduction(+ : faults, served)
#pragma omp parallel num_threads(32) reduction(+ : faults, served)
    for (int turn = 0; turn < 20; turn++)
        faults += churn(omp_get_team_num() * 32 + omp_get_thread_num(), &served);
#pragma omp target map(is_whole)
    is_whole = malloc(HEAP - 64) != NULL;
    CHECK(kept && faults == 0 && served > 100 && is_whole);
    return finish();
}
