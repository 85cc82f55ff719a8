// A declared reduction cannot use the variables of the function around it.
int weighted(int n, int weight)
{
    int sum = 0;
#pragma omp declare reduction(add:int : omp_out += omp_in * weight) // error: not 'weight'
#pragma omp target parallel for reduction(add : sum)
    for (int i = 0; i < n; i++)
        sum += i;
    return sum;
}

long count;

int with_global(void)
{
    int sum = 0;
#pragma omp declare reduction(scaled:int : omp_out += omp_in * count) // error: not 'count'
#pragma omp target parallel for reduction(scaled : sum)
    for (int i = 0; i < count; i++)
        sum += i;
    return sum;
}
