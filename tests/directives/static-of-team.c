// A static variable with a team's allocator has a copy in each team, or draws a warning.
#include "case.h"

enum { TEAMS = 6 };

static int count_calls(void)
{
    static int calls;
#pragma omp allocate(calls) allocator(omp_pteam_mem_alloc) // warning: all teams share 'calls'
    return ++calls;
}

int main(void)
{
    int totals[TEAMS] = {0}, calls = 0;
#pragma omp target teams num_teams(TEAMS) map(totals)
#pragma omp parallel for num_threads(4)
    for (int i = 0; i < 10; i++) {
        static int cells[2], base = 100;
#pragma omp allocate(cells, base) allocator(omp_pteam_mem_alloc)
        int mine;
#pragma omp atomic capture
        mine = ++cells[1];
        if (mine == 10)
            totals[omp_get_team_num()] = base + mine + cells[0];
    }
    for (int team = 0; team < TEAMS; team++)
        CHECK(totals[team] == 110);
#pragma omp target map(from : calls)
    calls = count_calls();
    CHECK(calls == 1);
    return finish();
}
