// clang-format off
/* Where some of the mistakes of mistakes.c come to light. */
#include "mistakes.h"

extern double *field;
#pragma omp declare target enter(field)

double norm(const double *values, int count)
{
    double sum = 0;
    while (count--)
        sum += *values++; // in_another_file: error: 'values' is read outside the mapped section 'a[:n]'
    return sum;
}

double dot3(const double *left, const double *right)
{
    return left[2] * right[0]; // local_array_in_callee: error: 'left' is read outside the local variable
}

double field_at(int index)
{
    return field[index]; // global_pointer: error: 'field' is read at 0x18
}
