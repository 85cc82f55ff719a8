#!/bin/bash
# Each plugin's regions reach the library that it links, and a region of the program reaches the
# `indirect` function of a plugin that came after its first launch. The program's definition of a
# variable replaces a library's.
# modules: each
cat >model.c <<'END'
#pragma omp declare target
int factor = NUMBER, shared = NUMBER;
int force(int value)
{
    return value * factor + shared;
}
#pragma omp end declare target
END
cat >plugin.c <<'END'
#pragma omp declare target
extern int factor;
int force(int value);
#pragma omp end declare target
int run(int value)
{
#pragma omp target map(value)
    value = force(value) + factor;
    return value;
}
int pointed_at(int value)
{
    return value + NUMBER;
}
#pragma omp declare target enter(pointed_at) indirect
END
cat >main.c <<'END'
#include <dlfcn.h>
#include <stdio.h>
#pragma omp declare target
int shared = 100;
#pragma omp end declare target
int main(int count, char **names)
{
    for (int i = 1; i < count; i++) {
        void *plugin = dlopen(names[i], RTLD_NOW);
        int (*run)(int) = dlsym(plugin, "run"), (*pointer)(int) = dlsym(plugin, "pointed_at");
        int value = run(10);
#pragma omp target map(value)
        value = pointer(value * 10);
        printf("%d\n", value);
    }
}
END
for number in 2 5; do
    options=(--devs="$MODULE" -fPIC -shared "-DNUMBER=$number")
    ompicc "${options[@]}" model.c -o "model$number.so"
    ompicc "${options[@]}" plugin.c "./model$number.so" -o "plugin$number.so"
done
ompicc --devs="$MODULE" -Wl,--export-dynamic-symbol=shared main.c
prints $'1222\n1555' ./a.out ./plugin{2,5}.so

ompicc --devs="$MODULE" main.c ./model5.so
prints 1555 ./a.out ./plugin5.so
