/* On a CPU device a kernel's fault is a signal in this process, and so is a copy of a section that
 * is longer than its array. The handler names the construct, and lets the signal take its course.
 */
#pragma once

#include <signal.h>

/* A signal that the program or a tool handles is left alone. */
void fault_watch(void);

/* Lets the handler run when the calling thread's own stack is full. `*stack` starts as NULL, and
 * may pass to another thread when this one has ended. */
void fault_offer_stack(void **stack);
