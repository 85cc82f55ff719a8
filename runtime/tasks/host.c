#include "tasks/host.h"

#include "base/support.h"
#include "tasks/gomp.h"

#include <stdlib.h>

bool host_is_in_parallel(void)
{
    return gomp()->omp_get_level && gomp()->omp_get_level() > 0;
}

bool host_thread_is_alone(void)
{
    return gomp()->omp_get_num_threads() == 1;
}

void host_taskwait(void)
{
    if (gomp()->GOMP_taskwait)
        gomp()->GOMP_taskwait();
}

/* GOMP's form: the count, the number of those that write, and the addresses with writers first. */
static void **encode(const Dependences *dependences)
{
    void **words = allocate_zeroed((2 + dependences->count) * sizeof *words);
    size_t writers = 0, readers = 0;
    FOR_EACH (dependence, *dependences) {
        size_t slot =
            dependence->kind == OMPICC_DEPEND_IN ? dependences->count - ++readers : writers++;
        words[2 + slot] = (void *)dependence->address;
    }
    words[0] = (void *)dependences->count;
    words[1] = (void *)writers;
    return words;
}

typedef struct {
    void (*run)(void *);
    void *argument;
} TaskBody;

static void run_body(void *data)
{
    const TaskBody *body = data;
    body->run(body->argument);
}

void host_create_task(void (*run)(void *), void *argument, const Dependences *dependences)
{
    TaskBody body = {run, argument};
    void **depend = dependences->count ? encode(dependences) : NULL;
    gomp()->GOMP_task(run_body, &body, NULL, sizeof body, _Alignof(TaskBody), true,
                      depend ? GOMP_TASK_HAS_DEPENDENCES : 0, depend, 0, NULL);
    free(depend);
}

void host_await(const Dependences *dependences)
{
    if (!gomp()->GOMP_taskwait_depend || !dependences->count)
        return;
    void **depend = encode(dependences);
    gomp()->GOMP_taskwait_depend(depend);
    free(depend);
}

static void run_nothing(void *unused)
{
    (void)unused;
}

/* In a team of one, no other thread runs the function: the caller goes on as the team. */
EXPORT int ompicc_host_begin(void)
{
    if (!host_is_in_parallel())
        return false;
    gomp()->GOMP_parallel_start(run_nothing, NULL, 1);
    return true;
}

EXPORT void ompicc_host_end(int is_isolated)
{
    if (is_isolated)
        gomp()->GOMP_parallel_end();
}

EXPORT int ompicc_host_threads(long wanted, long limit)
{
    long threads = wanted > 0 ? wanted : gomp()->omp_get_max_threads();
    return (int)(limit > 0 && limit < threads ? limit : threads);
}
