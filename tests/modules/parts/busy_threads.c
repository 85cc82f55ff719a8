/* Prints how many of the process's threads took a real part in one long kernel. */
#include <glob.h>
#include <stdio.h>

enum { COUNT = 1 << 16, MOST_THREADS = 4096 };

typedef struct {
    int id;
    long ticks;
} Thread;

static float values[COUNT];

static void compute(int rounds)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < COUNT; i++)
        for (int round = 0; round < rounds; round++)
            values[i] = values[i] / (round + 1.5f) + 1;
}

/* The list ends with an id of 0. */
static void read_threads(Thread *threads)
{
    glob_t found;
    glob("/proc/self/task/*/stat", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        FILE *file = fopen(found.gl_pathv[i], "r");
        if (!file)
            continue;
        threads += fscanf(file, "%d (%*[^)]) %*c %*d %*d %*d %*d %*d %*u %*u %*u %*u %*u %ld",
                          &threads->id, &threads->ticks) == 2;
        fclose(file);
    }
    threads->id = 0;
    globfree(&found);
}

/* Leaves in `threads` the processor time that each took, and returns the sum. */
static long measure(int rounds, Thread *threads)
{
    static Thread before[MOST_THREADS];
    long total = 0;
    read_threads(before);
    compute(rounds);
    read_threads(threads);
    for (Thread *thread = threads; thread->id; thread++) {
        for (const Thread *earlier = before; earlier->id; earlier++)
            thread->ticks -= earlier->id == thread->id ? earlier->ticks : 0;
        total += thread->ticks;
    }
    return total;
}

int main(void)
{
    static Thread threads[MOST_THREADS];
    int busy = 0;
    compute(1);
    for (int rounds = 200; measure(rounds, threads) < 15;)
        rounds *= 2;
    for (const Thread *thread = threads; thread->id; thread++)
        busy += thread->ticks >= 2;
    printf("%d\n", busy);
    return 0;
}
