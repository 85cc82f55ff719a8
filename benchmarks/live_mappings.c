/* Maps as many small arrays as the argument says, updates each, and unmaps them. */
#include <stdlib.h>

enum { LENGTH = 4, DECIMAL = 10 };

int main(int argc, char **argv)
{
    long count = strtol(argv[argc - 1], NULL, DECIMAL);
    double(*arrays)[LENGTH] = calloc(count, sizeof *arrays);
    for (long i = 0; i < count; i++) {
#pragma omp target enter data map(to : arrays[i])
    }
    for (long i = 0; i < count; i++) {
#pragma omp target update from(arrays[i])
    }
    for (long i = 0; i < count; i++) {
#pragma omp target exit data map(delete : arrays[i])
    }
    free(arrays);
    return 0;
}
