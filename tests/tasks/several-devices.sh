#!/bin/bash
# Deferred regions on every device at once, and a chain that passes a value from each to the next.
needs_module opencl
cat > app.c <<'END'
#include <omp.h>
#include <stdio.h>
int main(void)
{
    int count = omp_get_num_devices(), numbers[count], hops = 0, right = 0;
    for (int device = 0; device < count; device++) {
#pragma omp target device(device) nowait map(from : numbers[device])
        numbers[device] = omp_get_device_num();
#pragma omp target device(device) nowait map(hops) depend(inout : hops)
        hops += hops == device && !omp_is_initial_device();
    }
#pragma omp taskwait
    for (int device = 0; device < count; device++)
        right += numbers[device] == device;
    printf("%s\n", count < 2 ? "alone" : right == count && hops == count ? "right" : "wrong");
}
END
ompicc --devs=opencl,cpu app.c
result=$(./a.out)
[[ $result != alone ]] || skip "there is no OpenCL device"
same "$result" right
