/* The part of the machine that this job may use. */
#pragma once

#include <sched.h>
#include <stdint.h>

/* An affinity mask for as many processors as Linux can have; `cpu_set_t` names only 1024. */
typedef struct {
    cpu_set_t parts[8];
} Processors;

/* The least of the affinity mask, the cgroup quota, SLURM_CPUS_PER_TASK and OMP_NUM_THREADS. */
unsigned share_thread_count(void);
/* In bytes: the machine's memory, or the cgroup's limit. */
uint64_t share_memory(void);

/* Lets the calling thread run on all the job's processors, even when host OpenMP has bound it to
 * one. A vendor's threads inherit the mask of the thread that starts them. */
void share_widen_thread(Processors *saved);
void share_restore_thread(const Processors *saved);
