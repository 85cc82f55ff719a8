/* cuBLAS and cuFFT on mapped data, and a region on memory from cudaMalloc.
 *
 *     ompicc --devs=cuda cublas.c -I$CUDA_HOME/include -L$CUDA_HOME/lib64 -lcublas -lcufft -lcudart
 *
 * The cuda module uses the device's primary context, as the CUDA runtime does, so the two can share
 * addresses. */
#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <cufft.h>
#include <omp.h>
#include <stdio.h>

enum { N = 1024 };

static void dot_product(cublasHandle_t blas)
{
    double mapped[N], *x = mapped, *y = NULL, dot = 0;
    cudaMalloc((void **)&y, N * sizeof *y);

#pragma omp target data map(alloc : x[0 : N])
    {
        /* `is_device_ptr` says that `y` needs no translation. */
#pragma omp target teams distribute parallel for is_device_ptr(y)
        for (int i = 0; i < N; i++) {
            x[i] = i;
            y[i] = 2;
        }
        /* In this block, `x` holds the device's address. */
#pragma omp target data use_device_ptr(x)
        cublasDdot(blas, N, x, 1, y, 1, &dot);
    }
    cudaFree(y);
    printf("dot product %.0f\n", dot);
}

static void transform(void)
{
    cufftDoubleComplex samples[N], *signal = samples;
    for (int i = 0; i < N; i++)
        signal[i] = (cufftDoubleComplex){i % 2 ? -1 : 1, 0};

    cufftHandle plan;
    cufftPlan1d(&plan, N, CUFFT_Z2Z, 1);
    omp_interop_t queue = omp_interop_none;
#pragma omp interop init(targetsync : queue)
    cufftSetStream(plan, omp_get_interop_ptr(queue, omp_ipr_targetsync, NULL));

#pragma omp target data map(tofrom : signal[0 : N]) use_device_ptr(signal)
    {
        cufftExecZ2Z(plan, signal, signal, CUFFT_FORWARD);
        /* The library has only queued its work. This waits for it, before the copy back. */
#pragma omp interop use(queue)
    }
    cufftDestroy(plan);
#pragma omp interop destroy(queue)
    printf("highest frequency %.0f\n", signal[N / 2].x);
}

int main(void)
{
    cublasHandle_t blas;
    if (cublasCreate(&blas) != CUBLAS_STATUS_SUCCESS) {
        fputs("cuBLAS found no GPU\n", stderr);
        return 1;
    }
    dot_product(blas);
    transform();
    cublasDestroy(blas);
    return 0;
}
