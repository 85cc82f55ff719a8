// A `loop` over teams may reduce again and again, under the region's own control flow.
#include "case.h"

int main(void)
{
    int rounds = opaque(3), sum = 7, skipped = 1, counts[2] = {0};
#pragma omp target teams map(sum, skipped)
    for (int round = 0; round < rounds; round++) {
#pragma omp loop reduction(+ : sum, counts)
        for (int i = 0; i < 1000; i++) {
            sum += i + round;
            counts[i % 2]++;
        }
        if (rounds > 5) {
#pragma omp loop reduction(* : skipped)
            for (int i = 0; i < 10; i++)
                skipped *= 2;
        }
    }
    CHECK(sum == 7 + 3 * 499500 + 3000 && skipped == 1 && counts[1] == 1500);
    return finish();
}
