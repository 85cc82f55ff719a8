/* A kernel has one address for an array, so it cannot use sections that lie apart. */
// exit: 1
// stderr: error-sections-apart.c:10: error: for 'a' this region needs both 'a[0:2]' and 'a[998:2]'
// clang-format off
int main(void)
{
    int a[1000] = {0};
#pragma omp target enter data map(to : a[0:2])
#pragma omp target enter data map(to : a[998:2])
#pragma omp target
    a[0] = a[998];
    return 0;
}
