/* Threads that carry out device work while the host's threads go on. Each has its own queue on each
 * device, so the transfers and kernels of independent jobs overlap. */
#pragma once

#include "task_host.h"
#include <stddef.h>

typedef struct Job Job;

/* The head of a larger struct, in one allocation that holds all that the work needs. */
struct Job {
    void (*run)(Job *job);
    Dependences dependences;
    /* The earlier jobs that it depends on and that are not done. A job that starts with one more
     * runs only in `workers_finish`. */
    size_t blockers;
    enum { JOB_WAITING, JOB_RUNNING, JOB_DONE } state;
    Job *next;
};

/* Runs the job as soon as the jobs that it depends on are done. */
void workers_start(Job *job);

/* Whether a job with these dependences would depend on one that is not done. */
bool workers_would_block(const Dependences *dependences);

/* Returns once the job is done. Those that it depends on must be. */
void workers_finish(Job *job);
