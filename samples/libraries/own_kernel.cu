/* The CUDA half of own_kernel.c. */
__global__ static void square(int *values)
{
    values[threadIdx.x] *= values[threadIdx.x];
}

extern "C" void square_with_cuda(int *device_values, int count)
{
    void *arguments[] = {&device_values};
    cudaLaunchKernel(square, 1, count, arguments);
    cudaDeviceSynchronize();
}
