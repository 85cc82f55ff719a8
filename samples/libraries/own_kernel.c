/* A kernel that nvcc compiled, between two target regions, on the same mapped array.
 *
 *     nvcc -c own_kernel.cu -o cuda_half.o
 *     ompicc --devs=cuda own_kernel.c cuda_half.o -L$CUDA_HOME/lib64 -lcudart -lstdc++
 */
#include <stdio.h>

enum { N = 100 };

void square_with_cuda(int *device_values, int count);

int main(void)
{
    int values[N], sum = 0;
#pragma omp target data map(alloc : values)
    {
#pragma omp target teams distribute parallel for
        for (int i = 0; i < N; i++)
            values[i] = i + 1;

#pragma omp target data use_device_addr(values)
        square_with_cuda(values, N);

#pragma omp target teams distribute parallel for reduction(+ : sum)
        for (int i = 0; i < N; i++)
            sum += values[i];
    }
    printf("sum of squares %d\n", sum);
    return 0;
}
