/* A `loop` leaves its total for the end of the kernel, in a fixed order, unless later code could tell. */
// dump: join

float twice(int n, float *a)
{
    float sum = 0;
#pragma omp target teams map(sum)
    {
#pragma omp loop reduction(+ : sum)
        for (int i = 0; i < n; i++)
            sum += a[i];
#pragma omp loop reduction(+ : sum)
        for (int i = 0; i < n; i++)
            sum += a[n + i];
    }
    // shows: reduce
    // lacks: ompicc_try_lock
    return sum;
}
