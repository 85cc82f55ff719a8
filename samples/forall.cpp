// A loop that takes a lambda, as portability layers have. The lambda's pointers are translated.
// out: 499500
#include <cstdio>
#include <vector>

template <typename Body> void forall(int n, Body body)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        body(i);
}

int main()
{
    const int n = 1000;
    std::vector<double> storage(n);
    double *x = storage.data(), sum = 0;
#pragma omp target data map(alloc : x[0 : n])
    {
        forall(n, [=](int i) { x[i] = i; });
#pragma omp target teams distribute parallel for reduction(+ : sum)
        for (int i = 0; i < n; i++)
            sum += x[i];
    }
    std::printf("%g\n", sum);
}
