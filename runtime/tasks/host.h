/* The host's tasks and teams. */
#pragma once

#include "ompicc/calls.h"
#include "ompicc/tasks.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct ompicc_dependences Dependences;

bool host_is_in_parallel(void);
bool host_thread_is_alone(void);

/* A child of the current task, which calls `run(argument)`. */
void host_create_task(void (*run)(void *), void *argument, const Dependences *dependences);

void host_await(const Dependences *dependences);
void host_taskwait(void);
