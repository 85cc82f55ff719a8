// A directive that cannot be read is reported in its own words.
// flags: -fopenacc

void mistakes(int n, double *a)
{
#pragma acc paralel loop // error: 'paralel' is not an OpenACC directive; did you mean 'parallel'?
    for (int i = 0; i < n; i++)
        a[i] = 0;
#pragma acc kernels firstprivate(n) // error: 'firstprivate' is not a clause of 'kernels'
    a[0] = n;
#pragma acc enter data copyin(b[0 : n]) // error: 'b' is not declared
#pragma acc serial reduction(n)         // error: 'reduction' needs an operator
    n++;
#pragma acc update self // error: 'self' needs an argument in parentheses
}
