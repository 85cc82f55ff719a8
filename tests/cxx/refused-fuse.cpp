// A loop transformation that C++ lacks is refused by name.
void fill(int *a, int *b)
{
#pragma omp target map(a[0 : 4], b[0 : 4])
#pragma omp fuse // error: does not support 'fuse' in C++
    {
        for (int i = 0; i < 4; i++)
            a[i] = i;
        for (int i = 0; i < 4; i++)
            b[i] = i;
    }
}
