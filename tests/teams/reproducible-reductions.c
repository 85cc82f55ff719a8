// Sums over teams give the same bits each time: under control flow, before code that could use
// them, and of a section whose length only the device knows.
#include "case.h"

#include <math.h>
#include <string.h>

enum { N = 20000, BINS = 5, ROUNDS = 3, RUNS = 12, TEAMS = 16 };
static float x[N];

typedef struct {
    float repeated, bins[BINS], followed, pointed[BINS], moving[ROUNDS], twice;
} Sums;

static Sums add_up(int teams, int rounds)
{
    float repeated = 1, bins[BINS] = {0}, followed = 1, skipped = -0.0F, twice = 1;
    float pointed[BINS] = {0}, moving[ROUNDS] = {0}, seen = 0;
    int lengths[2] = {BINS, 0}, *length = lengths;
#pragma omp target teams num_teams(teams) map(repeated, skipped, bins, moving)
    for (int round = 0; round < rounds; round++) {
#pragma omp loop reduction(+ : repeated, bins, moving[round : 1])
        for (int i = 0; i < N; i++) {
            repeated += x[i];
            bins[i % BINS] += x[i];
            moving[round] += (float)(i % 2);
        }
        if (round == ROUNDS) {
#pragma omp loop reduction(+ : skipped)
            for (int i = 0; i < N; i++)
                skipped += x[i];
        }
    }
    CHECK(skipped == 0 && signbit(skipped));

#pragma omp target teams num_teams(teams) map(followed, seen)
    {
#pragma omp loop reduction(+ : followed)
        for (int i = 0; i < N; i++)
            followed += x[i];
        if (omp_get_num_teams() == 1)
            seen = followed;
    }
    CHECK(teams > 1 || seen == followed);

#pragma omp target teams map(twice)
    {
#pragma omp loop reduction(+ : twice)
        for (int i = 0; i < N; i++)
            twice += x[i];
#pragma omp loop reduction(+ : twice)
        for (int i = 0; i < N; i++)
            twice += x[i];
    }

#pragma omp target teams distribute parallel for num_teams(teams) map(pointed, length[ : 2])       \
    reduction(+ : pointed[ : length[length[1]]])
    for (int i = 0; i < N; i++)
        pointed[i % BINS] += x[i];

    Sums sums = {.repeated = repeated, .followed = followed, .twice = twice};
    memcpy(sums.bins, bins, sizeof bins);
    memcpy(sums.pointed, pointed, sizeof pointed);
    memcpy(sums.moving, moving, sizeof moving);
    return sums;
}

static int is_near(float value, double exact)
{
    return fabs(value - exact) < 1e-3 * exact;
}

int main(void)
{
    double total = 0, bins[BINS] = {0};
    for (int i = 0; i < N; i++) {
        x[i] = (float)(i * 7919 % 1009 + 1) / (float)(i % 97 + 3);
        total += x[i];
        bins[i % BINS] += x[i];
    }
    for (int teams = 1; teams <= TEAMS; teams *= TEAMS) {
        Sums first = add_up(teams, ROUNDS);
        CHECK(is_near(first.repeated, 1 + ROUNDS * total));
        CHECK(is_near(first.followed, 1 + total));
        CHECK(is_near(first.twice, 1 + 2 * total));
        for (int bin = 0; bin < BINS; bin++)
            CHECK(is_near(first.bins[bin], ROUNDS * bins[bin]) &&
                  is_near(first.pointed[bin], bins[bin]));
        for (int round = 0; round < ROUNDS; round++)
            CHECK(first.moving[round] == N / 2);
        for (int run = 0; run < RUNS; run++) {
            Sums again = add_up(teams, ROUNDS);
            CHECK(memcmp(&first, &again, sizeof first) == 0);
        }
    }
    return finish();
}
