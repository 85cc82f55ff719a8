/* The host's OpenMP library, through the GOMP interface that both libgomp and libomp export. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef void GompCall(void);
typedef void GompDependCall(void **depend);
typedef void GompTask(void (*run)(void *), void *data, void (*copy)(void *, void *), long size,
                      long alignment, bool may_defer, unsigned flags, void **depend, int priority,
                      void *event);
typedef void GompTaskloop(void (*run)(void *), void *data, void (*copy)(void *, void *), long size,
                          long alignment, unsigned flags, unsigned long tasks, int priority,
                          long start, long end, long step);
typedef void GompParallelStart(void (*run)(void *), void *data, unsigned threads);
typedef int GompQuery(void);

enum { GOMP_TASK_HAS_DEPENDENCES = 1 << 3 };

#define GOMP_FUNCTIONS(X)                                                                          \
    X(GompCall, GOMP_barrier)                                                                      \
    X(GompCall, GOMP_loop_end)                                                                     \
    X(GompCall, GOMP_parallel_end)                                                                 \
    X(GompParallelStart, GOMP_parallel_start)                                                      \
    X(GompCall, GOMP_sections_end)                                                                 \
    X(GompTask, GOMP_task)                                                                         \
    X(GompCall, GOMP_taskgroup_end)                                                                \
    X(GompTaskloop, GOMP_taskloop)                                                                 \
    X(GompTaskloop, GOMP_taskloop_ull)                                                             \
    X(GompCall, GOMP_taskwait)                                                                     \
    X(GompDependCall, GOMP_taskwait_depend)                                                        \
    X(GompDependCall, GOMP_taskwait_depend_nowait)                                                 \
    X(GompQuery, omp_get_level)                                                                    \
    X(GompQuery, omp_get_max_threads)                                                              \
    X(GompQuery, omp_get_num_threads)

/* The library's own functions, all NULL if there is no library. */
typedef struct {
#define X(Type, name) Type *name;
    GOMP_FUNCTIONS(X)
#undef X
    /* Whether the program's calls pass through us first, so that we see its tasks and joins. */
    bool is_watched;
} Gomp;

const Gomp *gomp(void);

/* Whether the program may have created a host task with a `depend` clause. */
bool gomp_has_dependent_tasks(void);
