// On the host, a region's thread_limit holds in the functions that it calls, and ends with it.
#include "case.h"

static int team_size(int wanted)
{
    int size = 0;
#pragma omp parallel num_threads(wanted)
#pragma omp masked
    size = omp_get_num_threads();
    return size;
}

static void limit_to(int limit, int has_threads)
{
    int before = omp_get_thread_limit(), levels = omp_get_max_active_levels();
    int seen = 0, inside = 0, size = 0;
#pragma omp target if (0) thread_limit(limit) map(from : seen, size)
    {
        seen = omp_get_thread_limit();
        size = team_size(7);
    }
    CHECK(seen == limit && size >= 1 && size <= limit && (!has_threads || size == limit));

#pragma omp target if (0) thread_limit(limit) map(from : inside, size)
    {
#pragma omp single
        size = team_size(7);
#pragma omp parallel
#pragma omp masked
        inside = omp_get_thread_limit();
    }
    CHECK(inside == limit && size >= 1 && size <= limit && (!has_threads || size == limit));
    CHECK(omp_get_thread_limit() == before && omp_get_max_active_levels() == levels);
}

int main(void)
{
    CHECK(team_size(5) == 5);
    for (int limit = 4; limit > 0; limit--)
        limit_to(limit, 1);
    CHECK(team_size(6) == 6);

    omp_set_max_active_levels(2);
#pragma omp parallel num_threads(4)
    limit_to(3, 0);

    int limits[2] = {0};
#pragma omp target teams num_teams(2) thread_limit(1) if (target : 0)
#pragma omp parallel
    limits[omp_get_team_num()] = omp_get_thread_limit();
    CHECK(limits[0] == 1 && limits[1] == 1);
    return finish();
}
