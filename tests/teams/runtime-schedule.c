// `schedule(runtime)` follows what the region has set, in every thread.
#include "case.h"

enum { N = 24 };

int main(void)
{
    int chunked[N], even[N], chunks[N], threads = 0;
#pragma omp target map(threads)
    {
        omp_set_schedule(omp_sched_static, 5);
#pragma omp parallel for schedule(runtime) num_threads(4)
        for (int i = 0; i < N; i++) {
            omp_sched_t kind;
            omp_get_schedule(&kind, &chunks[i]);
            chunked[i] = omp_get_thread_num();
            if (i == 0)
                threads = omp_get_num_threads();
        }
        omp_set_schedule(omp_sched_static, 0);
#pragma omp parallel for schedule(runtime) num_threads(4)
        for (int i = 0; i < N; i++)
            even[i] = omp_get_thread_num();
    }
    for (int i = 0; i < N; i++)
        CHECK(chunks[i] == 5 && chunked[i] == i / 5 % threads && even[i] == i / (N / threads));
    return finish();
}
