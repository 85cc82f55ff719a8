/* A data construct attaches `list->values`, and regions in it map other elements of `list`. */
#include "case.h"

typedef struct {
    int *values, count;
} List;

int main(void)
{
    int first[2] = {1, 2}, second[2] = {3, 4}, sum = 0;
    List *list = (List[]){{first, 2}, {second, 2}, {NULL, 5}};
#pragma omp target data map(list[0 : 1], list->values[0 : 2])
    {
#pragma omp target map(list[2 : 1])
        list[2].count++;
#pragma omp target map(list[1].values, list[1].values[0 : 2])
        list[1].values[1] = 40;
#pragma omp target map(list[0 : 1]) map(from : sum)
        sum = list->values[0] + list->values[1];
    }
    CHECK(list[2].count == 6 && second[1] == 40 && sum == 3);

#pragma omp target data map(list->values[0 : 2])
#pragma omp target map(list[0 : 1]) map(from : sum)
    sum = list->values[1];
    CHECK(sum == 2);
    return finish();
}
