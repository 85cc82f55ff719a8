// exit: 1
// stderr: error-not-present.c:6: error: 'a' has the 'present' modifier, but is not mapped
int main(void)
{
    int a[20] = {0};
#pragma omp target map(present, to : a)
    a[5] = 1;
    return 0;
}
