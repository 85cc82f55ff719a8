// Outer scalars that each iteration sets before it reads them do not race; others stay shared.
#include "case.h"

enum { N = 64 };

int per_team;
#pragma omp groupprivate(per_team)

int main(void)
{
    int i, j, k, sum, found = -1, echoed = 0, n = opaque(N), cells[N][N], teams_seen = 0;

#pragma omp target teams distribute parallel for
    for (i = 0; i < n; i++)
        for (j = 0; j < n; j++) {
            sum = i;
            for (k = 0; k < j; k++)
                sum += k;
            cells[i][j] = sum;
        }
    for (i = 0; i < n; i++)
        for (j = 0; j < n; j++)
            CHECK(cells[i][j] == i + j * (j - 1) / 2);

#pragma omp target map(found, echoed)
    {
        int position = -1;
#pragma omp parallel for
        for (i = 0; i < n; i++)
            if (cells[i][0] == 40)
                position = i, found = position;
        echoed = position;
    }
    CHECK(found == 40 && echoed == 40);

#pragma omp target map(found)
    {
#pragma omp parallel for
        for (i = 0; i < n; i++)
            for (j = 0; j < n; j++)
                cells[i][j] = j;
#pragma omp parallel for simd
        for (i = 0; i < n; i++)
            for (j = 0; j < n; j++)
                cells[i][j] += i;
        found = i;
    }
    CHECK(found == n && cells[N - 1][N - 2] == 2 * N - 3 && cells[5][6] == 11);

#pragma omp target teams num_teams(4) reduction(+ : teams_seen)
    {
        per_team = 1 << omp_get_team_num();
#pragma omp parallel num_threads(2)
#pragma omp single
        per_team *= 2;
        teams_seen += per_team;
    }
    CHECK(teams_seen == 30);
    return finish();
}
