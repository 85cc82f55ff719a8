/* A second definition is named as such, and its directives draw no errors of their own. */
void step(int *x)
{
#pragma omp target map(x[ : 1])
    ++*x;
}

void step(int *x) // error: 'step' is already defined, on line 2
{
#pragma omp target map(x[ : 1])
    --*x;
}
