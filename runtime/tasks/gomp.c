/* Outside a parallel region libgomp has no team: it runs each task at once, and its joins wait for
 * nothing. Work that we defer there must still be waited for by every join, whoever compiled it, so
 * the calls that join are defined here too, and go on to the library's.
 *
 * They have libgomp's symbol versions, but not as defaults. The linker and `dlsym` therefore pass
 * over them, and only the loader prefers them, if this library comes before libgomp. If it does
 * not, nothing is deferred outside parallel regions.
 *
 * The team of one that libgomp makes for its own `target nowait` is no alternative: once it exists,
 * each parallel region frees its team while the other threads still read it. */
#include "tasks/gomp.h"

#include "base/support.h"
#include "tasks/task.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#define INTERPOSE(name, version)                                                                   \
    __asm__(".symver ompicc_" #name ", " #name "@" version);                                       \
    EXPORT void ompicc_##name

#define INTERPOSE_JOIN(name, version)                                                              \
    INTERPOSE(name, version)(void)                                                                 \
    {                                                                                              \
        task_join_outer(NULL);                                                                     \
        gomp()->name();                                                                            \
    }

/* Its tasks form a taskgroup. */
#define INTERPOSE_TASKLOOP(name, version)                                                          \
    INTERPOSE(name, version)                                                                       \
    (void (*run)(void *), void *data, void (*copy)(void *, void *), long size, long alignment,     \
     unsigned flags, unsigned long tasks, int priority, long start, long end, long step)           \
    {                                                                                              \
        gomp()->name(run, data, copy, size, alignment, flags, tasks, priority, start, end, step);  \
        task_join_outer(NULL);                                                                     \
    }

static atomic_bool has_dependent_tasks;

/* The short form is the count, the number of writers, and the addresses with those first. The long
 * one is zero, the count, the numbers of writers, of exclusive writers and of readers, their
 * addresses, and then depend objects. */
static Dependences decode(void *const *words)
{
    const uintptr_t *numbers = (const uintptr_t *)words;
    bool is_long = numbers[0] == 0;
    size_t count = numbers[is_long], writers = is_long ? numbers[2] + numbers[3] : numbers[1];
    size_t addresses = is_long ? writers + numbers[4] : count;
    void *const *entries = words + (is_long ? 5 : 2);
    Dependences dependences = {0};
    for (size_t i = 0; i < count; i++) {
        unsigned kind = i < writers ? OMPICC_DEPEND_OUT : OMPICC_DEPEND_IN;
        if (i < addresses)
            ompicc_depend(&dependences, entries[i], entries[i] ? kind : OMPICC_DEPEND_ALL_MEMORY);
        else
            ompicc_depend_on_object(&dependences, entries[i], 2 * sizeof(void *));
    }
    return dependences;
}

static void note_dependences(void *const *depend)
{
    if (!task_has_outer_jobs())
        return;
    Dependences dependences = decode(depend);
    task_join_outer(&dependences);
    free(dependences.items);
}

static void note_dependent_task(void *const *depend)
{
    if (!has_dependent_tasks)
        has_dependent_tasks = true;
    note_dependences(depend);
}

INTERPOSE_JOIN(GOMP_barrier, "GOMP_1.0")
INTERPOSE_JOIN(GOMP_loop_end, "GOMP_1.0")
INTERPOSE_JOIN(GOMP_sections_end, "GOMP_1.0")
INTERPOSE_JOIN(GOMP_taskwait, "GOMP_2.0")
INTERPOSE_JOIN(GOMP_taskgroup_end, "GOMP_4.0")
INTERPOSE_TASKLOOP(GOMP_taskloop, "GOMP_4.5")
INTERPOSE_TASKLOOP(GOMP_taskloop_ull, "GOMP_4.5")

INTERPOSE(GOMP_taskwait_depend, "GOMP_5.0")(void **depend)
{
    note_dependences(depend);
    gomp()->GOMP_taskwait_depend(depend);
}

INTERPOSE(GOMP_taskwait_depend_nowait, "GOMP_5.1.1")(void **depend)
{
    note_dependent_task(depend);
    gomp()->GOMP_taskwait_depend_nowait(depend);
}

INTERPOSE(GOMP_task, "GOMP_2.0")
(void (*run)(void *), void *data, void (*copy)(void *, void *), long size, long alignment,
 bool may_defer, unsigned flags, void **depend, int priority, void *event)
{
    if (flags & GOMP_TASK_HAS_DEPENDENCES)
        note_dependent_task(depend);
    gomp()->GOMP_task(run, data, copy, size, alignment, may_defer, flags, depend, priority, event);
}

static Gomp library;

static void find_library(void)
{
    /* A plug-in may bring a libgomp that is not in our scope. */
    void *scope = RTLD_DEFAULT;
    if (!dlsym(scope, "GOMP_task") && !(scope = dlopen("libgomp.so.1", RTLD_LAZY)))
        return;
#define X(Type, name) library.name = (Type *)dlsym(scope, #name);
    GOMP_FUNCTIONS(X)
#undef X
    /* Code from clang calls libomp by other names. */
    library.is_watched =
        !dlsym(scope, "__kmpc_fork_call") &&
        dlvsym(RTLD_DEFAULT, "GOMP_taskwait", "GOMP_2.0") == (void *)ompicc_GOMP_taskwait;
}

const Gomp *gomp(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_library);
    return &library;
}

bool gomp_has_dependent_tasks(void)
{
    return has_dependent_tasks || !gomp()->is_watched;
}
