/* Time loops for the stand-in driver, whose log shows which launches were waited for. The argument
 * names the one to run. */
#include <math.h>
#include <omp.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 64, STEPS = 20 };
static double x[N], y[N];

#define TARGET(clauses) _Pragma(#clauses)
#define REGION(clauses)                                                                            \
    TARGET(omp target teams loop clauses)                                                          \
    for (int i = 0; i < N; i++)                                                                    \
        x[i] += y[i];
#define EACH_STEP for (int step = 0; step < STEPS; step++)

/* Stands for anything that could tell. */
static int observe(void)
{
    FILE *log = fopen(getenv("STAND_IN_LOG"), "a");
    fputs("observed\n", log);
    fclose(log);
    return 1;
}

/* These run ahead. ----------------------------------------------------------------------------- */

static double drive(double t)
{
    return t < 1 ? sin(t) : 0;
}

static void scalars(void)
{
    double t = 0;
    EACH_STEP
    {
        double force = drive(t) * cos(t);
#pragma omp target teams loop
        for (int i = 0; i < N; i++)
            x[i] += force;
        t += 0.1;
    }
    observe();
}

static void swapped(void)
{
    struct {
        double *from, *to;
    } pair = {x, y}, *buffers = &pair;
    int step = 0;
    do {
        double *from = buffers->from, *to = buffers->to;
#pragma omp target teams loop map(to : from[ : N]) map(from : to[ : N])
        for (int i = 0; i < N; i++)
            to[i] = from[i];
        buffers->from = to, buffers->to = from;
    } while (++step < STEPS);
}

static void small_copies(void)
{
    struct {
        double weight, offset;
    } rule = {1, 2};
    double table[2] = {0};
    EACH_STEP
    {
        table[0] = rule.offset = step;
#pragma omp target teams loop firstprivate(rule) map(to : table)
        for (int i = 0; i < N; i++)
            x[i] = rule.weight * table[i % 2] + rule.offset;
    }
}

static void through_record(void)
{
    struct Grid {
        int n;
        double *cells;
    } whole = {N, x}, *grid = &whole;
#pragma omp target data map(to : grid[ : 1], grid->cells[ : N])
    EACH_STEP
    {
#pragma omp target teams loop
        for (int i = 0; i < N; i++)
            grid->cells[i] += grid->n;
    }
}

void inner_helper(void)
{
    REGION()
}

static void outer_helper(int step)
{
    if (step < 0)
        return;
    inner_helper();
}

static void helpers(void)
{
    EACH_STEP
    outer_helper(step);
}

/* These do in part. ---------------------------------------------------------------------------- */

static int leave_by_return(void)
{
    EACH_STEP
    {
        REGION()
        if (step == 5)
            return step;
    }
    return 0;
}

static void observing_helper(int step)
{
    if (step % 4 == 0)
        observe();
    REGION()
}

static void ways_out(void)
{
    (void)(leave_by_return() && observe());
    EACH_STEP
    {
        REGION()
        if (step % 5 == 1)
            continue;
        if (step % 5 == 2)
            observe();
        else if (step % 5 == 3)
            for (int k = 0; k < 2; k++)
                observe();
        else if (step == 9)
            break;
        switch (step) {
        case 0:
            REGION()
        case 4:
            observe();
        }
    }
    int seen = observe();
    EACH_STEP
    observing_helper(step);
    for (observe(); seen < 4 && observe(); seen++)
        REGION()
    for (; seen < 8; seen += observe())
        REGION()
    EACH_STEP
    {
        REGION()
        if (step == 3)
            goto out;
    }
    observe();
out:
    observe();
    inner_helper();
    outer_helper(observe());
#pragma omp parallel num_threads(2)
    observe();
    inner_helper();
#pragma omp tile sizes(2)
    for (int k = 0; k < 2; k++)
        observe();
    inner_helper();
#pragma omp target if (0)
    x[0] = 0;
    static jmp_buf back;
    if (!setjmp(back)) {
        inner_helper();
        longjmp(back, 1);
    }
    observe();
    inner_helper();
}

/* These must wait for each region. ------------------------------------------------------------- */

#define WITH(name, ...)                                                                            \
    static void name(void)                                                                         \
    {                                                                                              \
        EACH_STEP                                                                                  \
        {                                                                                          \
            __VA_ARGS__;                                                                           \
            REGION()                                                                               \
        }                                                                                          \
    }

static volatile int progress;
static _Atomic int counter;
static struct {
    volatile int flag;
} record;
static int plain;

static void note_progress(void)
{
    progress++;
}

__attribute__((weak)) void replaceable(void)
{
}

static void observe_at_end(const int *unused)
{
    observe();
}

WITH(timer, omp_get_wtime())
WITH(volatile_store, progress = step)
WITH(volatile_load, plain += progress)
WITH(volatile_member, __typeof__(record) copy = record)
WITH(volatile_in_callee, note_progress())
WITH(atomic_object, counter++)
WITH(atomic_builtin, __atomic_store_n(&plain, step, __ATOMIC_RELEASE))
WITH(flush, _Pragma("omp flush"))
WITH(assembly, __asm__ volatile(""))
WITH(weak_callee, replaceable())
WITH(cleanup, __attribute__((cleanup(observe_at_end))) int guard)
WITH(array_length, int lengths[observe()])
WITH(update, _Pragma("omp target update to(x)"))

static void clauses(void)
{
    EACH_STEP
    REGION(num_teams(observe()))
    EACH_STEP
    REGION(map(to : y[:N * observe()]))
    EACH_STEP
    REGION(if (observe()))
}

static void copies_back(void)
{
    EACH_STEP
    REGION(map(always, from : x))
    double sum = 0;
    EACH_STEP
    {
#pragma omp target teams loop reduction(+ : sum)
        for (int i = 0; i < N; i++)
            sum += x[i];
    }
}

static void frees(void)
{
    static double large[1 << 16];
    EACH_STEP
    {
#pragma omp target map(alloc : large)
        large[0] = 0;
    }
}

static void prints(void)
{
    EACH_STEP
    {
#pragma omp target
        if (x[0] < 0)
            printf("negative\n");
    }
}

/* As if from cudaMallocManaged. */
static void foreign_memory(void)
{
    double *shared = calloc(1, sizeof *shared);
    EACH_STEP
    {
#pragma omp target is_device_ptr(shared)
        *shared += 1;
        y[0] = *shared;
    }
    struct {
        double *shared;
    } holder = {shared};
    EACH_STEP
    {
#pragma omp target firstprivate(holder)
        *holder.shared += 1;
        y[0] = *shared;
    }
    free(shared);
}

static void two_devices(void)
{
#pragma omp target data map(to : x, y) device(1)
    EACH_STEP
    REGION(device(step % 2))
}

static pthread_barrier_t meeting;

static void *use_device(void *unused)
{
#pragma omp target update to(y)
    pthread_barrier_wait(&meeting);
    pthread_barrier_wait(&meeting);
    return NULL;
}

static void other_thread(void)
{
    pthread_t thread;
    pthread_barrier_init(&meeting, NULL, 2);
    pthread_create(&thread, NULL, use_device, NULL);
    pthread_barrier_wait(&meeting);
    EACH_STEP
    REGION()
    pthread_barrier_wait(&meeting);
    pthread_join(thread, NULL);
}

/* This one is made to fail. -------------------------------------------------------------------- */

static void two_regions(void)
{
    EACH_STEP{
        REGION() /* first */
        REGION() /* second */
    } puts("finished");
}

#define TRY(name)                                                                                  \
    if (strcmp(argv[1], #name) == 0)                                                               \
    chosen = name

int main(int argc, char **argv)
{
    void (*chosen)(void) = abort;
    TRY(scalars);
    TRY(swapped);
    TRY(small_copies);
    TRY(through_record);
    TRY(helpers);
    TRY(ways_out);
    TRY(timer);
    TRY(volatile_store);
    TRY(volatile_load);
    TRY(volatile_member);
    TRY(volatile_in_callee);
    TRY(atomic_object);
    TRY(atomic_builtin);
    TRY(flush);
    TRY(assembly);
    TRY(weak_callee);
    TRY(cleanup);
    TRY(array_length);
    TRY(update);
    TRY(clauses);
    TRY(copies_back);
    TRY(frees);
    TRY(prints);
    TRY(foreign_memory);
    TRY(two_devices);
    TRY(other_thread);
    TRY(two_regions);
#pragma omp target data map(to : x, y)
    {
        chosen();
        observe();
    }
}
