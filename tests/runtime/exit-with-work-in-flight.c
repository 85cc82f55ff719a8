/* `exit` keeps its status while other threads go on launching. */
// exit: 7
// flags: -pthread
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

static atomic_int launches;

static void *launch_for_ever(void *unused)
{
    for (;; launches++) {
        double sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum)
        for (int i = 0; i < 100000; i++)
            sum += i;
        if (sum != 4999950000)
            abort();
    }
    return unused;
}

int main(void)
{
    pthread_t thread;
    for (int i = 0; i < 3; i++)
        pthread_create(&thread, NULL, launch_for_ever, NULL);
    while (launches < 20)
        sched_yield();
    exit(7);
}
