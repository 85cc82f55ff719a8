/* OMPICC_CHECK. On the cpu module a launch then runs the checked twin of its kernel, which reports
 * each access to memory before making it. */
#pragma once

#include "queue.h"

/* Before a checked launch. What lies above `frame` on this thread's stack is the host's. */
void check_begin_launch(Queue *queue, const void *frame);
