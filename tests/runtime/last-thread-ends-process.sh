#!/bin/bash
# After `pthread_exit` in `main`, the process ends with the program's last thread and no sooner.
# modules: each
cat >main.c <<'END'
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
static int values[1000000];
static pthread_t first;
static void fill(int step)
{
#pragma omp target teams distribute parallel for nowait
    for (int i = 0; i < 1000000; i++)
        values[i] += step;
}
static void tell(void)
{
    printf("%d\n", values[999999]);
}
static void *outlive(void *generations)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    if ((long)generations == 3)
        pthread_join(first, NULL);
    usleep(50000);
    fill(10);
#pragma omp taskwait
    pthread_t next;
    if ((long)generations > 1)
        pthread_create(&next, NULL, outlive, (char *)generations - 1);
    return NULL;
}
int main(int count, char **arguments)
{
    atexit(tell);
    first = pthread_self();
    if (atoi(arguments[1]))
        fill(1);
    pthread_t other;
    if (count > 2)
        pthread_create(&other, NULL, outlive, (void *)3);
    pthread_exit(NULL);
}
END
ompicc --devs="$MODULE" -O2 -pthread main.c
export OMP_TARGET_OFFLOAD=mandatory
prints 1 timeout -s KILL 100 ./a.out 1
prints 31 timeout -s KILL 100 ./a.out 1 others
# Intel's CPU runtime cannot start once the first thread has ended.
[[ $MODULE == opencl ]] || prints 30 timeout -s KILL 100 ./a.out 0 others
