/* The least that a program can offload. */
#include "readings.h"

int main(void)
{
    int doubled[COUNT];
#pragma omp target teams distribute parallel for map(from : doubled)
    for (int i = 0; i < COUNT; i++)
        doubled[i] = 2 * i;
    report_first_result(doubled);
    return 0;
}
