/* While one thread is held up, the others take all that is left of a dynamic loop. It waits for just
 * that, so it needs threads that really run side by side. */
// modules: cpu
#include "case.h"

enum { N = 200 };

int main(void)
{
    int owner[N], done = 0;
#pragma omp target parallel for num_threads(3) schedule(dynamic) map(from : owner) map(done)
    for (int i = 0; i < N; i++) {
        owner[i] = omp_get_thread_num();
        for (int seen = 0; i == 0 && seen < N - 1;) {
#pragma omp atomic read
            seen = done;
        }
#pragma omp atomic
        done++;
    }
    for (int i = 1; i < N; i++)
        CHECK(owner[i] != owner[0]);
    return finish();
}
