/* Device work as a child task of the calling task. */
#pragma once

#include "task_workers.h"

/* Takes over the job, which `free` releases, and empties `dependences`. */
void task_submit(Job *job, Dependences *dependences);
