/* Calls into another file with mapped and with private storage. `total(1)` is 4321 + 8 * 65. */
#include <omp.h>

#include "weights.h"

static int helper(int scale)
{
    return 5 * scale;
}

long total(int scale)
{
    int mapped[4] = {scale, 2 * scale, 3 * scale, 4 * scale};
    long sum = 0;
#pragma omp target teams distribute parallel for map(to : mapped) reduction(+ : sum)
    for (int i = 0; i < 8; i++) {
        int own[2] = {helper(scale), 6 * scale};
        sum += weigh(own, 2) + (i == weights[0] ? weigh(mapped, 4) : 0);
        sum += omp_is_initial_device();
    }
    return sum;
}
