// OMPICC_CHECK judges an atomic by its object, and not by the word that holds it.
// modules: cpu
// env: OMPICC_CHECK=1
#include "case.h"

int main(void)
{
    short sum = 0;
    char counts[3] = {0};
#pragma omp target teams distribute parallel for map(sum, counts)
    for (int i = 0; i < 21; i++) {
#pragma omp atomic
        sum -= i;
#pragma omp atomic
        counts[i % 3]++;
    }
    CHECK(sum == -210 && counts[0] == 7 && counts[2] == 7);
    return finish();
}
