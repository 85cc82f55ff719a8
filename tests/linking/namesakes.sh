#!/bin/bash
# Shared libraries may each have a private function or variable of one name.
# modules: each
cat >private.c <<'END'
#pragma omp declare target
int factor = NUMBER;
int scale(int value);
__attribute__((visibility("default"))) int (*STORED)(int) = scale;
int scale(int value)
{
    return value * factor + NUMBER;
}
#pragma omp end declare target
END
cat >public.c <<'END'
#pragma omp declare target
extern int factor;
int scale(int value);
__attribute__((visibility("default"))) int ON_DEVICE(int value)
{
    return scale(value) + factor;
}
#pragma omp end declare target
__attribute__((visibility("default"))) int ON_HOST(int value)
{
#pragma omp target map(value)
    value = ON_DEVICE(value);
    return value;
}
END
cat >main.c <<'END'
#include <stdio.h>
#pragma omp declare target
int device_2(int), device_3(int);
int (*stored)(int) = device_2;
extern int (*scale_2)(int), (*scale_3)(int);
#pragma omp end declare target
int host_2(int), host_3(int);
int main(void)
{
    int both[2];
#pragma omp target map(from : both)
    {
        int (*volatile pointer)(int) = device_3;
        both[0] = stored(100) + scale_2(1000);
        both[1] = pointer(100) + scale_3(1000);
    }
    printf("%d %d %d %d\n", host_2(10), host_3(10), both[0], both[1]);
}
END
for number in 2 3; do
    ompicc --devs="$MODULE" -O2 -fPIC -shared -fvisibility=hidden -DNUMBER=$number \
        -DON_DEVICE=device_$number -DON_HOST=host_$number -DSTORED=scale_$number \
        public.c private.c -o lib$number.so
done
for position in '-fPIE -pie' '-fno-PIE -no-pie'; do
    read -ra options <<<"$position"
    ompicc --devs="$MODULE" "${options[@]}" main.c ./lib2.so ./lib3.so
    prints '24 36 2206 3309' ./a.out
done
