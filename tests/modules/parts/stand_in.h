/* What the stand-ins for vendors' libraries share. STAND_IN_FAIL names the call that fails, by its
 * number or by its function, and STAND_IN_LOG a file that lists the calls. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
