/* Generated code needs no more of the host compiler than the user's own.
// flags: -std=c89 -pedantic-errors -Wall -Wextra -Werror
*/
#include <omp.h>

struct vector {
    int length;
    double *items;
};
#pragma omp declare mapper(struct vector v) map(v, v.items[0 : v.length])

int main(void)
{
    double items[4] = {1, 2, 3, 4}, scale = 2, sum = 0;
    struct vector vector;
    int i, on_host = 1;
    vector.length = 4;
    vector.items = items;
#pragma omp target teams distribute parallel for reduction(+ : sum) map(to : vector) nowait
    for (i = 0; i < 4; i++)
        sum += scale * vector.items[i];
#pragma omp taskwait
#pragma omp target map(from : on_host)
    on_host = omp_is_initial_device();
    return on_host || sum != 20;
}
