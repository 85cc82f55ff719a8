#!/bin/bash
# Device routines give one answer in a whole program, whichever compiler built the caller.
needs gcc
cat >plain.c <<'END'
#include <omp.h>
int agrees(int devices, int *mapped, int *unmapped)
{
    int sent = 7, received = 0, host = omp_get_initial_device();
    int *there = omp_target_alloc(sizeof sent, 0);
    omp_target_memcpy(there, &sent, sizeof sent, 0, 0, 0, host);
    omp_target_memcpy(&received, there, sizeof sent, 0, 0, host, 0);
    omp_target_free(there, 0);
    return omp_get_num_devices() == devices && host == devices && received == sent &&
           omp_get_default_device() == -1 && omp_pause_resource_all(omp_pause_soft) == 0 &&
           omp_target_is_present(mapped, 0) && !omp_target_is_present(unmapped, 0);
}
END
cat >main.c <<'END'
#include <omp.h>
int agrees(int devices, int *mapped, int *unmapped);
int main(void)
{
    int mapped[4] = {0}, unmapped[4] = {0};
#pragma omp target enter data map(to : mapped)
    omp_set_default_device(omp_initial_device);
    return !agrees(omp_get_num_devices(), mapped, unmapped);
}
END
export OMP_TARGET_OFFLOAD=mandatory
gcc -fopenmp -O2 -fPIC -fno-builtin -c plain.c
gcc -fopenmp -shared plain.o -o libplain.so
ompicc --devs=cpu -c main.c
for others in plain.o "plain.o -lgomp" ./libplain.so; do
    read -ra words <<<"$others"
    ompicc --devs=cpu main.o "${words[@]}"
    ./a.out
done
if command -v clang-19 >/dev/null; then
    clang-19 -fopenmp -c plain.c
    OMPICC_CC=clang-19 ompicc --devs=cpu main.c plain.o
    ./a.out
fi
if command -v gfortran >/dev/null; then
    printf 'use omp_lib\nprint "(i0)", omp_get_num_devices()\nend\n' >count.f90
    ompiconf --libs | xargs gfortran -fopenmp count.f90
    OMPICC_DEVICES=cpu prints 1 ./a.out
fi
