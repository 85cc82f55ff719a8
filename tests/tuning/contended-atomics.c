// Atomic additions that a team makes among itself first lose nothing, and hand out each slot once.
#include "case.h"
#include "sizes.h"

enum { CELLS = ROWS * COLUMNS };

// The pointer is to the middle of its array, whose start is not in the team's copy.
static void count_into(int length, const int *in)
{
    int *counts = calloc(length, sizeof *counts), *middle = counts + length / 2;
    double *sums = calloc(length, sizeof *sums);
#pragma omp target teams distribute parallel for map(counts[ : length], sums[ : length])
    for (int i = 0; i < CELLS; i++) {
#pragma omp atomic
        middle[in[i] % length - length / 2]++;
#pragma omp atomic
        sums[in[i] % length] -= i % 5;
    }
    for (int i = 0; i < CELLS; i++) {
        counts[in[i] % length]--;
        sums[in[i] % length] += i % 5;
    }
    for (int i = 0; i < length; i++)
        CHECK(counts[i] == 0 && sums[i] == 0);
    free(counts);
    free(sums);
}

// A thread must see its own addition.
static void read_back(void)
{
    int total[1] = {0}, *alias = total, unseen = 0;
#pragma omp target teams distribute parallel for map(total) reduction(+ : unseen)
    for (int i = 0; i < CELLS; i++) {
        int now;
#pragma omp atomic
        total[0]++;
#pragma omp atomic read
        now = *alias;
        unseen += now == 0;
    }
    CHECK(total[0] == CELLS && unseen == 0);
}

static void take_slots(const int *in)
{
    static int owner[2 * CELLS + 3], seen[CELLS];
    int next = 3, want = 3;
#pragma omp target teams distribute parallel for map(next) map(from : owner)
    for (int i = 0; i < CELLS; i++) {
        int wanted = in[i] % 3, slot;
        if (!wanted)
            continue;
#pragma omp atomic capture
        {
            slot = next;
            next += wanted;
        }
        for (int k = 0; k < wanted; k++)
            owner[slot + k] = i;
    }
    for (int i = 0; i < CELLS; i++)
        want += in[i] % 3;
    CHECK(next == want);
    for (int slot = 3; slot < want; slot++)
        seen[owner[slot]]++;
    for (int i = 0; i < CELLS; i++)
        CHECK(seen[i] == in[i] % 3);
}

int main(void)
{
    static int in[CELLS];
    for (int i = 0; i < CELLS; i++)
        in[i] = (int)(i * 2654435761U >> 8);
    const int lengths[] = {1, 13, 400, 3000, 100000};
#pragma omp target data map(to : in)
    {
        for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
            count_into(lengths[i], in);
        read_back();
        take_slots(in);
    }
    return finish();
}
