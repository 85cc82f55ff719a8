// Pointers whose address space only the data decides: chosen, stored, returned, compared, cast.
#include "case.h"

#include <stdint.h>

enum { TEAMS = 3, THREADS = 6 };

struct pair {
    short tag;
    double value;
    struct pair *next;
};

static struct pair *pick(int which, struct pair *a, struct pair *b, struct pair *c)
{
    struct pair *all[] = {a, b, c, NULL};
    return all[which];
}

static double total(const struct pair *list)
{
    double sum = 0;
    for (; list; list = list->next)
        sum += list->tag * list->value;
    return sum;
}

int main(void)
{
    struct pair mapped[TEAMS][THREADS];
    double sums[TEAMS][THREADS];
    int counts[TEAMS][3] = {0}, right[TEAMS][THREADS], mapped_counts[TEAMS] = {0};

#pragma omp target teams distribute map(from : mapped, sums, right) map(counts, mapped_counts)
    for (int team = 0; team < TEAMS; team++) {
        struct pair shared[THREADS];
        int shared_count = 0, private_counts = 0;
#pragma omp parallel for reduction(+ : private_counts)
        for (int i = 0; i < THREADS; i++) {
            struct pair own, *here = &mapped[team][i];
            for (int which = 0; which < 3; which++) {
                struct pair *p = pick(which, &own, &shared[i], here);
                *p = (struct pair){which + 1, i + team, pick(which + 1, &own, &shared[i], here)};
            }
            struct pair *chosen = pick(i % 3, &own, &shared[i], here);
            struct pair *again = (struct pair *)(uintptr_t)chosen;
            again->value += 10;
            sums[team][i] = total(&own);
            right[team][i] = (chosen == &own) == (i % 3 == 0) && (chosen == here) == (i % 3 == 2) &&
                             (i % 3 != 1 || chosen - shared == i);

            int own_count = 0;
            int *count = i % 3 == 0   ? &own_count
                         : i % 3 == 1 ? &shared_count
                                      : &mapped_counts[team];
#pragma omp atomic
            *count += i;
            private_counts += own_count;
        }
        counts[team][0] = private_counts;
        counts[team][1] = shared_count;
    }

    for (int team = 0; team < TEAMS; team++) {
        for (int i = 0; i < THREADS; i++) {
            CHECK(sums[team][i] == 6 * (i + team) + 10 * (i % 3 + 1) && right[team][i]);
            CHECK(mapped[team][i].tag == 3 && mapped[team][i].next == NULL);
        }
        CHECK(counts[team][0] == 0 + 3 && counts[team][1] == 1 + 4 && mapped_counts[team] == 2 + 5);
    }
    return finish();
}
