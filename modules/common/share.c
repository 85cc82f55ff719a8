/* Nodes are shared, and a job that starts a thread for every core that it can see slows its
 * neighbours and itself. Each way in which a site states the job's share is an upper bound. */
#include "common/share.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pthread_once_t measured = PTHREAD_ONCE_INIT;
static cpu_set_t processors;
static unsigned thread_count;

/* Zero stands for no bound. */
static unsigned tighter(unsigned a, unsigned b)
{
    return a && (!b || a < b) ? a : b;
}

/* The number that a variable starts with: OMP_NUM_THREADS may be a list. */
static unsigned bound_in_variable(const char *name)
{
    const char *text = getenv(name);
    long value = text ? strtol(text, NULL, 10) : 0;
    return value > 0 && value <= INT_MAX ? (unsigned)value : 0;
}

/* Reads up to two numbers. "max", -1 and a missing file all leave a value that is not positive. */
static void read_numbers(const char *folder, const char *name, long numbers[2])
{
    char path[2 * PATH_MAX], line[64];
    numbers[0] = numbers[1] = 0;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    if (fgets(line, sizeof line, file)) {
        char *rest;
        numbers[0] = strtol(line, &rest, 10);
        numbers[1] = strtol(rest, NULL, 10);
    }
    fclose(file);
}

static unsigned quota_of_folder(const char *folder, bool unified)
{
    long numbers[2];
    read_numbers(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", numbers);
    long quota = numbers[0], period = numbers[1];
    if (!unified && quota > 0) {
        read_numbers(folder, "cpu.cfs_period_us", numbers);
        period = numbers[0];
    }
    return quota > 0 && period > 0 ? (unsigned)((quota - 1) / period + 1) : 0;
}

/* A group is also bound by every group above it. */
static unsigned quota_of_group(const char *mount, const char *group, bool unified)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s%s%s", mount, unified ? "" : "/cpu", group);
    unsigned quota = 0;
    for (;;) {
        quota = tighter(quota, quota_of_folder(folder, unified));
        char *slash = strrchr(folder + strlen(mount), '/');
        if (!slash)
            return quota;
        *slash = '\0';
    }
}

static bool lists_cpu_controller(char *controllers)
{
    for (const char *name; (name = strsep(&controllers, ","));)
        if (strcmp(name, "cpu") == 0)
            return true;
    return false;
}

unsigned share_cgroup_quota(const char *membership, const char *mount)
{
    FILE *file = fopen(membership, "re");
    if (!file)
        return 0;
    unsigned quota = 0;
    char line[PATH_MAX];
    /* Each line is "number:controllers:group", with no controllers in the unified hierarchy. */
    while (fgets(line, sizeof line, file)) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        const char *group = strsep(&rest, "\n");
        if (!group)
            continue;
        bool unified = !*controllers;
        if (unified || lists_cpu_controller(controllers))
            quota = tighter(quota, quota_of_group(mount, group, unified));
    }
    fclose(file);
    return quota;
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
        int members[CPU_SETSIZE], size = place_size(place);
        if (size > CPU_SETSIZE)
            continue;
        place_members(place, members);
        for (int i = 0; i < size; i++)
            CPU_SET(members[i], &processors);
    }
}

static void measure(void)
{
    /* The call fails on a machine with more processors than the set can name. */
    if (sched_getaffinity(0, sizeof processors, &processors) != 0)
        memset(&processors, 0xff, sizeof processors);
    add_openmp_places();
    unsigned count = (unsigned)CPU_COUNT(&processors);
    count = tighter(count, share_cgroup_quota("/proc/self/cgroup", "/sys/fs/cgroup"));
    count = tighter(count, bound_in_variable("SLURM_CPUS_PER_TASK"));
    thread_count = tighter(count, bound_in_variable("OMP_NUM_THREADS"));
}

unsigned share_thread_count(void)
{
    pthread_once(&measured, measure);
    return thread_count;
}

const cpu_set_t *share_processors(void)
{
    pthread_once(&measured, measure);
    return &processors;
}

void share_widen_thread(cpu_set_t *saved)
{
    const cpu_set_t *job = share_processors();
    if (sched_getaffinity(0, sizeof *saved, saved) != 0)
        *saved = *job;
    sched_setaffinity(0, sizeof *job, job);
}

void share_restore_thread(const cpu_set_t *saved)
{
    sched_setaffinity(0, sizeof *saved, saved);
}
