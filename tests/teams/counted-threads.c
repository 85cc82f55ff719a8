// Teams and threads that are asked for can be counted, with no routine called.
#include "case.h"

int main(void)
{
    int threads = 0, teams = 0, a[1000], in[1] = {opaque(1)}, sum = -1;
#pragma omp target teams num_teams(2) map(threads)
#pragma omp parallel num_threads(3)
    {
#pragma omp atomic
        threads++;
    }
#pragma omp target teams num_teams(4) reduction(+ : teams)
    {
        teams++;
#pragma omp distribute parallel for
        for (int i = 0; i < 1000; i++)
            a[i] = i;
    }
    CHECK(threads == 6 && teams == 4 && a[999] == 999);

    // The threads meet for this reduction although its region is skipped.
#pragma omp target map(from : sum)
    {
        long total = 0;
        if (!(in[0] && teams != 0)) {
#pragma omp parallel for reduction(+ : total)
            for (int i = 0; i < 10; i++)
                total += a[i];
        }
        sum = (int)total + omp_get_thread_num();
    }
    CHECK(sum == 0);
    return finish();
}
