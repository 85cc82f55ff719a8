#pragma omp begin declare target
int launch(int value)
{
#pragma omp target data map(value)
#pragma omp target teams distribute parallel for reduction(+ : value)
    for (int i = 0; i < 10; i++)
        value += i;
    return value;
}
#pragma omp end declare target
