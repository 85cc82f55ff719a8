/* Runs a helper program to its end. Its input and output are files in memory, so that no pipe can
 * fill up or raise a signal in the user's program. */
#pragma once

#include "ompicc/module.h"

#include <sys/uio.h>

typedef struct {
    int start_error; /* an errno value if it could not be started, else 0 */
    /* The caller frees these. A NUL follows the bytes of each. */
    OmpiccBinary output, errors;
} ProcessResult;

/* The exit status is not told: the program may ignore SIGCHLD, or reap children itself. */
ProcessResult process_run(const char *const *arguments, const struct iovec *input,
                          size_t input_count);
