// exit: 1
// stderr: has a negative length
int main(int count, char **arguments)
{
#pragma omp target enter data map(to : arguments[ : -count])
    return 0;
}
