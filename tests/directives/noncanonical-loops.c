// A loop construct needs loops whose iterations can be counted before they start.
void run(int n, int *a)
{
#pragma omp target parallel for // error: must be followed by a for loop
    while (n--)
        a[n] = 0;
#pragma omp target parallel for
    for (double x = 0; x < 1; x += 0.1) // error: 'x' must be an integer or a pointer
        a[0] = 0;
#pragma omp target parallel for
    for (int i = 1; i < n; i *= 2) // error: it must advance as in 'i++'
        a[i] = 0;
#pragma omp target parallel for
    for (int i = 0; i * i < n; i++) // error: it must compare 'i' with a bound
        a[i] = 0;
#pragma omp target parallel for
    for (int i = 0; i < 1e3; i++) // error: its bound must be an integer
        a[i] = 0;
#pragma omp target parallel for
    for (int i = 0; i < n; i--) // error: leads away from its bound
        a[i] = 0;
#pragma omp target parallel for collapse(2)
    for (int i = 0; i < n; i++) // error: needs 2 nested loops
        a[i] = 0;
#pragma omp target parallel for collapse(n) // error: needs a positive integer constant
    for (int i = 0; i < n; i++)
        a[i] = 0;
#pragma omp target parallel for collapse(2)
    for (int i = 0; i < n; i++) {
        int end = a[i];
        for (int k = 0; k < end; k++) // error: its bounds cannot use 'end'
            a[k] = 0;
    }
#pragma omp target parallel
    {
#pragma omp atomic
        a[0] = a[1] + 1; // error: a form such as 'x += expr;'
#pragma omp atomic capture
        a[0]++; // error: a form such as '{ v = x; x += expr; }'
    }
}
