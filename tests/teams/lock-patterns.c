/* Every lane gets each lock in the end, however the code takes and gives it, also where lanes run in
 * lock step. The data is plain, so a holder must see what the last one stored. */
#include "case.h"

enum { N = 600, CELLS = 5 };

typedef struct {
    omp_lock_t locks[CELLS];
    omp_nest_lock_t nested;
    int cells[CELLS];
} Bank;

#pragma omp declare target
static Bank bank;
#pragma omp end declare target

static void open_bank(void)
{
#pragma omp target
    {
        omp_init_nest_lock(&bank.nested);
        for (int i = 0; i < CELLS; i++) {
            omp_init_lock(&bank.locks[i]);
            bank.cells[i] = 0;
        }
    }
}

static int total(void)
{
    int sum = 0;
#pragma omp target map(sum)
    for (int i = 0; i < CELLS; i++) {
        sum += bank.cells[i];
        bank.cells[i] = 0;
    }
    return sum;
}

static void take_lock(int cell)
{
    omp_set_lock(&bank.locks[cell]);
}

static void give_lock(int cell)
{
    omp_unset_lock(&bank.locks[cell]);
}

static int add_if_even(int i)
{
    take_lock(0);
    if (i % 2) {
        give_lock(0);
        return 0;
    }
    bank.cells[0]++;
    give_lock(0);
    return 1;
}

static void two_at_once(void)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N; i++) {
        int first = i % (CELLS - 1);
        omp_set_lock(&bank.locks[first]);
        omp_set_lock(&bank.locks[first + 1]);
        bank.cells[first] += 2;
        bank.cells[first + 1] -= 1;
        omp_unset_lock(&bank.locks[first]);
        omp_unset_lock(&bank.locks[first + 1]);
    }
    CHECK(total() == N);
}

static void left_early(void)
{
    int added = 0;
#pragma omp target teams distribute parallel for reduction(+ : added)
    for (int i = 0; i < N; i++) {
        added += add_if_even(i);
        take_lock(1);
        if (i % 3) {
            give_lock(1);
            continue;
        }
        bank.cells[1]++;
        give_lock(1);
    }
    CHECK(added == N / 2 && total() == N / 2 + N / 3);
}

static void hand_over_hand(void)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N; i++)
        for (int cell = 0; cell <= CELLS; cell++) {
            if (cell < CELLS)
                take_lock(cell);
            if (cell > 0)
                give_lock(cell - 1);
            if (cell < CELLS)
                bank.cells[cell]++;
        }
    CHECK(total() == N * CELLS);
}

static void tested_between_barriers(void)
{
    int threads = 0;
#pragma omp target parallel num_threads(20) map(threads)
    for (int round = 0; round < 2; round++) {
        while (!omp_test_lock(&bank.locks[2]))
            continue;
        bank.cells[2]++;
        threads = omp_get_num_threads();
        omp_unset_lock(&bank.locks[2]);
#pragma omp barrier
    }
    CHECK(total() == 2 * threads);
}

static void nested_with_critical(void)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N; i++) {
        omp_set_nest_lock(&bank.nested);
        omp_set_nest_lock(&bank.nested);
        bank.cells[3]++;
        omp_unset_nest_lock(&bank.nested);
#pragma omp critical
        bank.cells[4]++;
        omp_unset_nest_lock(&bank.nested);
#pragma omp critical
        bank.cells[4]++;
    }
    CHECK(total() == 3 * N);
}

int main(void)
{
    open_bank();
    two_at_once();
    left_early();
    hand_over_hand();
    tested_between_barriers();
    nested_with_critical();
    return finish();
}
