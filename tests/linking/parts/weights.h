#pragma omp declare target
extern int weights[4];
long weigh(const int *values, int count);
#pragma omp end declare target
