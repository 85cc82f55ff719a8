#!/bin/bash
# Each device has its own globals and mapped data, and memory can be copied from one to the next.
unset OMPICC_DEVICES
cat >relay.c <<'END'
#include <omp.h>
int visits;
#pragma omp declare target(visits)
int main(void)
{
    int count = omp_get_num_devices(), from = omp_initial_device, value = 0, *baton = &value;
    if (count < 2)
        return 77;
    for (int step = 0; step < 2 * count; step++) {
        int device = step % count, *next = omp_target_alloc(sizeof *next, device);
        omp_target_memcpy(next, baton, sizeof *next, 0, 0, device, from);
#pragma omp target device(device) is_device_ptr(next)
        *next += ++visits + 100 * (omp_get_device_num() != device || omp_get_num_devices() != count);
        baton = next, from = device;
    }
    omp_target_memcpy(&value, baton, sizeof value, 0, 0, omp_initial_device, from);
    return value != 3 * count || visits != 0;
}
END
ompicc -O2 relay.c -o relay
./relay || { [[ $? == 77 ]] && skip "there is only one device"; }
