// The kernel of first_cuda.c.
extern "C" __global__ void twice(int *doubled)
{
    doubled[threadIdx.x] = 2 * threadIdx.x;
}
