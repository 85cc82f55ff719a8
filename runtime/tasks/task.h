/* Device work as a child task of the calling task. */
#pragma once

#include "tasks/workers.h"

/* Takes over the job, which `free` releases, and empties `dependences`. */
void task_submit(Job *job, Dependences *dependences);

/* Outer jobs are those that the calling thread started outside any parallel region. A join inside
 * one is not for them. With `dependences`, only those that they conflict with are waited for. */
bool task_has_outer_jobs(void);
void task_join_outer(const Dependences *dependences);
