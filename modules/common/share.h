/* The part of the machine's processors that this job may use. */
#pragma once

#include <sched.h>

/* The least of the affinity mask, the cgroup quota, SLURM_CPUS_PER_TASK and OMP_NUM_THREADS. */
unsigned share_thread_count(void);
/* The processors of the whole job, even when host OpenMP has bound the caller to one of them. */
const cpu_set_t *share_processors(void);

/* A vendor's threads inherit the mask of the thread that starts them. Between these two calls,
 * that is the job's. */
void share_widen_thread(cpu_set_t *saved);
void share_restore_thread(const cpu_set_t *saved);

/* The processors that the cgroup quotas allow, rounded up, or 0 without a quota. `membership` is
 * a file like /proc/self/cgroup, and `mount` a folder like /sys/fs/cgroup. */
unsigned share_cgroup_quota(const char *membership, const char *mount);
