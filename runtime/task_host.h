/* The host's OpenMP runtime, through the GOMP interface that both libgomp and libomp export. It is
 * referred to weakly, so whichever the program was linked with answers. */
#pragma once

#include "ompicc/calls.h"
#include "ompicc/tasks.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct ompicc_dependences Dependences;

/* Whether the host may put off a task of the calling thread until something waits for it. */
bool host_can_defer(void);

/* Whether any code in the process creates tasks of its own. */
bool host_has_tasks(void);

bool host_is_in_parallel(void);
bool host_thread_is_alone(void);

/* A child of the current task, which calls `run(argument)`. */
void host_create_task(void (*run)(void *), void *argument, const Dependences *dependences);

void host_await(const Dependences *dependences);
void host_taskwait(void);
