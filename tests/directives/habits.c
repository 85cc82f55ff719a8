// What a hand that is used to Fortran, OpenACC or the host writes gets one error, with the cure.
// clang-format off
void run(int n, double *a, double *b)
{
    double sum = 0;
#pragma omp target team distribute parallel for reduction(+ : sum) // error: did you mean 'teams'?
    for (int i = 0; i < n; i++)
        sum += a[i];
#pragma omp target for // error: did you mean 'target parallel for'?
    for (int i = 0; i < n; i++)
        a[i] = 0;
#pragma omp target parallel teams for // error: 'teams' cannot follow 'target parallel'
    for (int i = 0; i < n; i++)
        a[i] = 0;
#pragma omp target teams distribute parallel do // error: the loop directive is 'for'
    for (int i = 0; i < n; i++)
        a[i] = 0;
#pragma omp target teams distribute parallel collapse(1) // error: must go on with 'for'
    for (int i = 0; i < n; i++)
        a[i] = 0;
#pragma omp target parallel for reduction(sum : +) // error: the operator comes first: reduction(+: sum)
    for (int i = 0; i < n; i++)
        sum += a[i];
#pragma omp target parallel for reduction(sum : max) // error: the operator comes first
    for (int i = 0; i < n; i++)
        sum = a[i];
#pragma omp target enter data map(in : a[0:n])         // error: it takes alloc, storage, to, from, tofrom
#pragma omp target enter data map(to a[0:n])           // error: expected ':' after 'to'
#pragma omp target enter data copyin(a[0:n])           // error: OpenMP writes map(to: ...)
#pragma omp target enter data map(to : a[0:n] b[0:n])  // error: expected ',' before 'b'
#pragma omp target enter data map(to : a[0:n)          // error: this '[' is never closed
#pragma omp target
    {
#pragma omp reduction(+ : sum) // error: 'reduction' is a clause
    }
#pragma omp target parallel for
    for (k = 0; n > 0; n--) // error: 'k' is not declared
        a[n] = 0;
}
