// A lambda's pointer to memory that is not mapped is reported, like any other.
// stderr: goes through 'x', which points at host memory that is not mapped
// exit: nonzero
int main()
{
    double *x = new double[4];
    auto body = [=](int i) { x[i] = i; };
#pragma omp target teams distribute parallel for
    for (int i = 0; i < 4; i++)
        body(i);
}
