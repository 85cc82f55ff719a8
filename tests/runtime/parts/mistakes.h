#pragma omp begin declare target
double norm(const double *values, int count);
double dot3(const double *left, const double *right);
double field_at(int index);
#pragma omp end declare target
