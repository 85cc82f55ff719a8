static inline int doubled_on_device(int value)
{
#pragma omp target map(tofrom : value)
    value *= 2;
    return value;
}

static inline void never_called(double *values, int count)
{
#pragma omp target teams distribute parallel for map(tofrom : values[0 : count])
    for (int i = 0; i < count; i++)
        values[i] = 0;
}
