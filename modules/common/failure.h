/* Why the calling thread's last operation failed. */
#pragma once

#include "ompicc/module.h"

/* Passes a failure on to the caller. */
#define TRY(operation)                                                                             \
    do {                                                                                           \
        OmpiccStatus tried = (operation);                                                          \
        if (tried != OMPICC_OK)                                                                    \
            return tried;                                                                          \
    } while (0)

/* Keeps the text, in which the previous one may appear, and returns `status`. */
OmpiccStatus failure(OmpiccStatus status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
OmpiccStatus failure_of_host_memory(void);
const char *failure_text(void);
/* A copy that lasts, for another thread or a later call. NULL when memory is short. */
char *failure_copy(void);
/* Makes such a copy the calling thread's failure. */
OmpiccStatus failure_repeat(OmpiccStatus status, const char *copy);
