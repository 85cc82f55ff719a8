#!/bin/bash
# Two libraries each have their own global of one name, and data outlives the library that mapped it.
# modules: each
cat >plugin.c <<'END'
int counter = START, linked[4] = {1, 2, 3, 4};
#pragma omp declare target enter(counter) link(linked)
int step(int *data)
{
    int result;
#pragma omp target enter data map(to: data[:4])
#pragma omp target map(from: result) map(to: linked)
    result = (counter += linked[1]) + data[0];
    return result;
}
END
cat >main.c <<'END'
#include <dlfcn.h>
#include <stdio.h>
static int data[8] = {1000};
static void step(void *library)
{
    printf("%d ", ((int (*)(int *))dlsym(library, "step"))(data));
}
int main(int count, char **arguments)
{
    void *first = dlopen("./first.so", RTLD_NOW), *second = dlopen("./second.so", RTLD_NOW);
    step(first), step(second), step(first);
    dlclose(first);
    data[0] = 0;
    step(second);
    step(dlopen("./first.so", RTLD_NOW));
#pragma omp target enter data map(to: data) if(count > 1)
}
END
ompicc --devs="$MODULE" -shared -fPIC -DSTART=10 plugin.c -o first.so
ompicc --devs="$MODULE" -shared -fPIC -DSTART=20 plugin.c -o second.so
ompicc --devs="$MODULE" main.c -o main
prints "1012 1022 1014 1024 1012 " ./main
fails_with "overlaps 'data of a closed library'" ./main extend
