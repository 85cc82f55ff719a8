// C++ has no reverse offload, and must not run such a region on the device instead.
#pragma omp requires reverse_offload

void count(int ancestor)
{
#pragma omp target device(ancestor)
    {
#pragma omp target device(ancestor : 1) // error: does not support device(ancestor: 1) in C++
        ancestor++;
    }
}
