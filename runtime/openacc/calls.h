/* OpenACC's routines, and what the code from compiler/openacc calls. */
#pragma once

#include "device/queue.h"
#include "mapping/span.h"

#pragma GCC visibility push(default)
#include "ompicc/openacc.h"

/* `enter data`; `exit data` without and with `finalize`; `update` without `if_present`. */
void ompicc_acc_enter(Construct *construct);
void ompicc_acc_exit(Construct *construct);
void ompicc_acc_finalize(Construct *construct);
void ompicc_acc_update(Construct *construct);
/* Clears the items that have just been created. */
void ompicc_acc_zero(Construct *construct);

/* A `declare` in a function. The second keeps a copy of what is to be done at the end of the block,
 * the third hands that over, and the fourth is the cleanup of the variable that holds it. */
void ompicc_acc_begin(Construct *construct);
void ompicc_acc_defer(Construct *construct);
Construct *ompicc_acc_deferred(void);
void ompicc_acc_end(Construct **construct);

/* Their items are the pointers themselves. */
void ompicc_acc_attach(Construct *construct);
void ompicc_acc_detach(Construct *construct);
void ompicc_acc_detach_finalize(Construct *construct);

void ompicc_acc_wait(void);
void ompicc_acc_set_default_async(int queue);

/* Applies ACC_DEVICE_TYPE and ACC_DEVICE_NUM, from the constructor of each file with directives.
 * `file` is its name, or NULL if it has `target` constructs too. */
void ompicc_acc_start(const char *file);
/* The type is a word of `device_type`, or NULL; the number is negative if none is given. */
void ompicc_acc_init(const char *type, int number);
void ompicc_acc_shutdown(const char *type, int number);
void ompicc_acc_set(const char *type, int number);
#pragma GCC visibility pop

/* OpenMP's number for the current device, and for that with this number among those of its type. */
int openacc_device(void);
int openacc_device_numbered(int number);

void openacc_use_words_in(const char *name);

/* Returns a queue with the device's table locked, or NULL if the device is the host. */
Queue *openacc_open_table(int device);
void openacc_close_table(Queue *queue);
