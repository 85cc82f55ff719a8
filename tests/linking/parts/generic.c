/* Compiled once for each NAME and STEP. */
#pragma omp declare target
static int calls;
#pragma omp end declare target

int NAME(void)
{
    int result = 0;
#pragma omp target map(from : result)
    result = calls += STEP;
    return result;
}
