/* Nodes are shared, and a job that starts a thread for every core that it can see slows its
 * neighbours and itself. Each way in which a site states the job's share is an upper bound. */
#include "common/share.h"

#include "common/arithmetic.h"
#include "common/cgroup.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static const char membership[] = "/proc/self/cgroup", mount[] = "/sys/fs/cgroup";

static pthread_once_t measured = PTHREAD_ONCE_INIT;
static Processors processors;
static unsigned thread_count;

/* The number that a variable starts with: OMP_NUM_THREADS may be a list. */
static uint64_t bound_in_variable(const char *name)
{
    const char *text = getenv(name);
    long value = text ? strtol(text, NULL, 10) : 0;
    return value > 0 ? (uint64_t)value : UINT64_MAX;
}

/* Under OMP_PROC_BIND the host's OpenMP library has narrowed the main thread's mask before we
 * run. Its places still tell what the job was given. */
static void add_openmp_places(void)
{
    int (*place_count)(void) = (int (*)(void))dlsym(RTLD_DEFAULT, "omp_get_num_places");
    int (*place_size)(int) = (int (*)(int))dlsym(RTLD_DEFAULT, "omp_get_place_num_procs");
    void (*place_members)(int, int *) =
        (void (*)(int, int *))dlsym(RTLD_DEFAULT, "omp_get_place_proc_ids");
    if (!place_count || !place_size || !place_members)
        return;
    for (int place = 0; place < place_count(); place++) {
        int size = place_size(place), members[size + 1];
        place_members(place, members);
        for (int i = 0; i < size; i++)
            CPU_SET_S(members[i], sizeof processors, processors.parts);
    }
}

/* The main thread is asked, as the caller may be one that the program has pinned. */
static void measure(void)
{
    sched_getaffinity(getpid(), sizeof processors, processors.parts);
    add_openmp_places();
    uint64_t count = (uint64_t)CPU_COUNT_S(sizeof processors, processors.parts);
    count = least(count, cgroup_processors(membership, mount));
    count = least(count, bound_in_variable("SLURM_CPUS_PER_TASK"));
    count = least(count, bound_in_variable("OMP_NUM_THREADS"));
    thread_count = count > 0 ? (unsigned)count : 1;
}

unsigned share_thread_count(void)
{
    pthread_once(&measured, measure);
    return thread_count;
}

uint64_t share_memory(void)
{
    uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    return least(installed, cgroup_memory(membership, mount));
}

void share_widen_thread(Processors *saved)
{
    pthread_once(&measured, measure);
    *saved = processors;
    sched_getaffinity(0, sizeof *saved, saved->parts);
    sched_setaffinity(0, sizeof processors, processors.parts);
}

void share_restore_thread(const Processors *saved)
{
    sched_setaffinity(0, sizeof *saved, saved->parts);
}
