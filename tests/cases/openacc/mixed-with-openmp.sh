#!/bin/bash
# OpenACC and OpenMP regions in one file work on the same device copy, whichever of them mapped it.
# modules: each
set -eu

cat >mixed.c <<'EOF'
#include <omp.h>
#include <openacc.h>
#include <stdio.h>

enum { N = 1000 };
static double u[N], v[N];

int main(void)
{
    int on_host = 0;
    double sum = 0;
#pragma acc enter data copyin(u)
#pragma omp target enter data map(to : v)
    int shared = omp_target_is_present(u, omp_get_default_device()) && acc_is_present(v, sizeof v);

#pragma acc parallel loop present(u, v) reduction(+ : on_host)
    for (int i = 0; i < N; i++) {
        u[i] += i;
        v[i] += 2;
        on_host += !acc_on_device(acc_device_not_host);
    }
#pragma omp target teams distribute parallel for map(tofrom : u, v) reduction(+ : on_host)
    for (int i = 0; i < N; i++) {
        u[i] *= v[i];
        v[i] = 1;
        on_host += omp_is_initial_device();
    }
#pragma acc update self(v)
#pragma omp target update from(u)
#pragma acc exit data delete(u)
#pragma omp target exit data map(release : v)

#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < N; i++)
        sum += u[i] + v[i];
    printf("%d %d %.0f\n", shared, on_host, sum);
}
EOF

ompicc -fopenacc -fopenmp --devs="$MODULE" -O2 mixed.c -o mixed
test "$(./mixed)" = "1 0 1000000"
