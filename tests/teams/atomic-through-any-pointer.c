/* An atomic update stays atomic when the run decides whether its pointer is to private, team or
 * mapped memory. */
#include "case.h"

enum { N = 3000000, TEAMS = 8 };

int main(void)
{
    int total = 0, use_own = opaque(0), kept_apart = 0;
    double sum = 0;
#pragma omp target teams distribute parallel for map(total, sum)
    for (int i = 0; i < N; i++) {
        int own = 0, *counter = use_own || i % 3 == 0 ? &own : &total;
        double own_sum = 0, *real = use_own ? &own_sum : &sum;
#pragma omp atomic
        *counter += 1;
        if (i % 100 == 0) {
#pragma omp atomic
            *real += 1 + own;
        }
    }
    CHECK(total == N / 3 * 2 && sum == N / 100 + N / 300);

    total = 0;
#pragma omp target teams num_teams(TEAMS) map(total) reduction(+ : kept_apart)
    {
        int of_team = 0;
#pragma omp parallel for
        for (int i = 0; i < 3000; i++) {
            int own = 0, *counter = i % 3 == use_own ? &own : i % 3 == 1 ? &of_team : &total;
#pragma omp atomic
            *counter += 1;
        }
        kept_apart += of_team == 1000;
    }
    CHECK(kept_apart > 0 && total == 1000 * kept_apart);
    return finish();
}
