/* Host threads that map the same storage at once share one copy, which is filled before any of
 * them uses it and copied back by the last. */
#include "case.h"

enum { THREADS = 6, ROUNDS = 40, LENGTH = 20000 };

int main(void)
{
    static int table[LENGTH];
    int counts[THREADS] = {0};
    for (int i = 0; i < LENGTH; i++)
        table[i] = 1;
#pragma omp parallel for num_threads(THREADS)
    for (int thread = 0; thread < THREADS; thread++) {
        for (int round = 0; round < ROUNDS; round++) {
            int sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum) map(to : table)
            for (int i = 0; i < LENGTH; i++)
                sum += table[i];
#pragma omp target map(tofrom : counts)
            counts[thread] += sum == LENGTH;
        }
    }
    for (int thread = 0; thread < THREADS; thread++)
        CHECK(counts[thread] == ROUNDS);
    return finish();
}
