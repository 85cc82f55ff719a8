// A misspelled directive, clause, keyword or variable is an error that offers the right word.
void run(int n, double *values)
{
    double total = 0;
#pragma omp targte map(values[0 : n]) // error: did you mean 'target'?
    values[0] = 1;
#pragma omp target teams distribute paralel for // error: did you mean 'parallel'?
    for (int i = 0; i < n; i++)
        values[i] = 1;
#pragma omp target mapp(values[0 : n]) // error: did you mean 'map'?
    values[0] = 1;
#pragma omp target map(tofrm : values[0 : n]) // error: did you mean 'tofrom'?
    values[0] = 1;
#pragma omp target map(to : valeus[0 : n]) // error: 'valeus' is not declared
    values[0] = 1;
#pragma omp target parallel for schedule(dinamic) // error: did you mean 'dynamic'?
    for (int i = 0; i < n; i++)
        values[i] = 1;
#pragma omp target parallel for reduction(maxx : total) // error: did you mean 'max'?
    for (int i = 0; i < n; i++)
        total = values[i];
#pragma omp target
    {
#pragma omp barier // error: did you mean 'barrier'?
    }
}
