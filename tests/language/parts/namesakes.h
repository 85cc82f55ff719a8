typedef struct {
    double x, y;
} Pair;

#pragma omp declare target
double cabs(Pair z);
int finite(int a);
double powi(double x, int n);
double sqrt(double x);
#pragma omp end declare target
