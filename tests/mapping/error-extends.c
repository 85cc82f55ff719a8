/* A map that extends present storage names both sections and both constructs. */
// exit: 1
// stderr: error-extends.c:10: error: 'a[5:10]' (40 bytes) overlaps 'a[0:10]'
// stderr: error-extends.c:9: note: 'a[0:10]' (40 bytes) was mapped here
// clang-format off
int main(void)
{
    int a[20] = {0};
#pragma omp target data map(to : a[0:10])
#pragma omp target map(tofrom : a[5:10])
    a[5] = 1;
    return 0;
}
