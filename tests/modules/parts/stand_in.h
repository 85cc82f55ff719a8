/* What the stand-ins for vendors' libraries share. STAND_IN_FAIL names the call that fails, by its
 * number or by its function, and STAND_IN_LOG a file that lists the calls. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What the vendor's documentation forbids ends the program, with a signal. */
#define FORBID(condition)                                                                          \
    ((condition) ? (fprintf(stderr, "%s: forbidden: %s\n", __func__, #condition), abort())         \
                 : (void)0)

/* The name under which a command can fail after it was queued. */
#define QUEUED_COMMAND "command"

static long setting(const char *name, long usual)
{
    return getenv(name) ? strtol(getenv(name), NULL, 0) : usual;
}

static bool must_fail(const char *function)
{
    static atomic_int calls;
    static atomic_flag has_failed;
    const char *log = getenv("STAND_IN_LOG"), *chosen = getenv("STAND_IN_FAIL");
    int number = ++calls;
    FILE *file = log ? fopen(log, "a") : NULL;
    if (file) {
        fprintf(file, "%s\n", function);
        fclose(file);
    }
    return chosen && (atoi(chosen) == number || strcmp(chosen, function) == 0) &&
           !atomic_flag_test_and_set(&has_failed);
}
