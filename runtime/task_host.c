#include "task_host.h"

#include "lifetime.h"
#include "support.h"

#include <link.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define WEAK __attribute__((weak, visibility("default")))

// NOLINTBEGIN(bugprone-reserved-identifier): these names are the libraries' own.
WEAK void GOMP_task(void (*run)(void *), void *data, void (*copy)(void *, void *), long size,
                    long alignment, bool may_defer, unsigned flags, void **depend, int priority,
                    void *event);
WEAK void GOMP_taskwait(void);
WEAK void GOMP_taskwait_depend(void **depend);
WEAK void GOMP_taskgroup_start(void);
WEAK void GOMP_taskgroup_end(void);
WEAK void GOMP_taskgroup_reduction_register(uintptr_t *reductions);
WEAK void GOMP_taskgroup_reduction_unregister(uintptr_t *reductions);
WEAK void GOMP_parallel_start(void (*run)(void *), void *data, unsigned threads);
WEAK void GOMP_parallel_end(void);
WEAK int omp_get_level(void);
WEAK int omp_get_max_threads(void);
WEAK int omp_get_num_threads(void);
WEAK void __kmpc_fork_call(void); /* tells libomp from libgomp */

int __cxa_thread_atexit_impl(void (*run)(void *), void *argument, void *library);
extern void *__dso_handle;
// NOLINTEND(bugprone-reserved-identifier)

enum { GOMP_TASK_HAS_DEPENDENCES = 1 << 3 };

static _Thread_local bool has_outer_team;

void host_taskwait(void)
{
    if (GOMP_taskwait)
        GOMP_taskwait();
}

EXPORT void ompicc_join(void *unused)
{
    (void)unused;
    if (has_outer_team && omp_get_level() == 0 && !lifetime_is_over())
        host_taskwait();
}

/* Outside a parallel region libgomp has no team, and runs each task at once. A task reduction makes
 * it give the thread a lasting team of one, as its own `target nowait` does. From then on every
 * `taskwait`, barrier and dependence waits for our tasks, whoever compiled it. */
static void open_outer_team(void)
{
    if (has_outer_team || !GOMP_taskgroup_reduction_register || __kmpc_fork_call ||
        omp_get_level() > 0)
        return;
    enum { COUNT, SIZE, ALIGNMENT, ALLOCATOR, FIRST_ADDRESS = 7, WORDS = 10 };
    long variable;
    uintptr_t reductions[WORDS] = {[COUNT] = 1,
                                   [SIZE] = 2 * sizeof variable,
                                   [ALIGNMENT] = sizeof variable,
                                   [ALLOCATOR] = UINTPTR_MAX,
                                   [FIRST_ADDRESS] = (uintptr_t)&variable};
    GOMP_taskgroup_start();
    GOMP_taskgroup_reduction_register(reductions);
    GOMP_taskgroup_end();
    GOMP_taskgroup_reduction_unregister(reductions);
    has_outer_team = true;
    /* Unlike an `atexit` handler, this runs before those that shut down the vendors' libraries. */
    __cxa_thread_atexit_impl(ompicc_join, NULL, &__dso_handle);
}

/* The libgomp of gcc 12 crashes if it makes that team inside a task; a constructor is in none. */
EXPORT void ompicc_expect_deferred(void)
{
    open_outer_team();
}

bool host_can_defer(void)
{
    if (!GOMP_task)
        return false;
    if (!has_outer_team && !host_has_tasks())
        open_outer_team();
    return has_outer_team || omp_get_level() > 0;
}

bool host_is_in_parallel(void)
{
    return omp_get_level() > 0;
}

bool host_thread_is_alone(void)
{
    return omp_get_num_threads() == 1;
}

static bool object_holds(const struct dl_phdr_info *object, uintptr_t address)
{
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD &&
            address - (object->dlpi_addr + segment->p_vaddr) < segment->p_memsz)
            return true;
    }
    return false;
}

static bool object_names(const struct dl_phdr_info *object, const char *symbol)
{
    uintptr_t strings = 0, size = 0;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        if (object->dlpi_phdr[i].p_type != PT_DYNAMIC)
            continue;
        const ElfW(Dyn) *entry = (const void *)(object->dlpi_addr + object->dlpi_phdr[i].p_vaddr);
        for (; entry->d_tag != DT_NULL; entry++) {
            if (entry->d_tag == DT_STRTAB)
                strings = entry->d_un.d_ptr;
            else if (entry->d_tag == DT_STRSZ)
                size = entry->d_un.d_val;
        }
    }
    /* The loader relocates the entry only where the dynamic section is writable. */
    if (strings < object->dlpi_addr)
        strings += object->dlpi_addr;
    return size && memmem((const void *)strings, size, symbol, strlen(symbol) + 1);
}

static atomic_ullong loads_searched;
static atomic_bool has_tasks;

static int search_object(struct dl_phdr_info *object, size_t size, void *loads)
{
    (void)size;
    *(unsigned long long *)loads = object->dlpi_adds;
    if (object->dlpi_adds == loads_searched)
        return 1;
    bool is_runtime = *object->dlpi_name && (object_holds(object, (uintptr_t)GOMP_task) ||
                                             object_holds(object, (uintptr_t)host_has_tasks));
    if (!is_runtime &&
        (object_names(object, "GOMP_task") || object_names(object, "GOMP_taskloop") ||
         object_names(object, "__kmpc_omp_task_alloc")))
        has_tasks = true;
    return has_tasks;
}

/* A program that creates tasks must import the call that does. */
bool host_has_tasks(void)
{
    unsigned long long loads = 0;
    if (!has_tasks) {
        dl_iterate_phdr(search_object, &loads);
        loads_searched = loads;
    }
    return has_tasks;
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
    GOMP_task(run_body, &body, NULL, sizeof body, _Alignof(TaskBody), true,
              depend ? GOMP_TASK_HAS_DEPENDENCES : 0, depend, 0, NULL);
    free(depend);
}

void host_await(const Dependences *dependences)
{
    if (!GOMP_taskwait_depend || !dependences->count)
        return;
    void **depend = encode(dependences);
    GOMP_taskwait_depend(depend);
    free(depend);
}

static void run_nothing(void *unused)
{
    (void)unused;
}

/* In a team of one, no other thread runs the function: the caller goes on as the team. */
EXPORT int ompicc_host_begin(void)
{
    if (!GOMP_parallel_start || omp_get_level() == 0)
        return false;
    GOMP_parallel_start(run_nothing, NULL, 1);
    return true;
}

EXPORT void ompicc_host_end(int is_isolated)
{
    if (is_isolated)
        GOMP_parallel_end();
    else if (has_outer_team && host_has_tasks())
        host_taskwait(); /* The region's functions may have left tasks behind. */
}

EXPORT int ompicc_host_threads(long wanted, long limit)
{
    long threads = wanted > 0 ? wanted : omp_get_max_threads();
    return (int)(limit > 0 && limit < threads ? limit : threads);
}
