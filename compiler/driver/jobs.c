#include "driver/jobs.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_DEFAULT_JOBS = 4, KERNELS_FOR_A_JOB = 3 };

size_t jobs_allowed(const Options *options)
{
    if (options->jobs)
        return (size_t)options->jobs;
    /* A parallel make is filling the cores already. */
    const char *make_options = getenv("MAKEFLAGS");
    cpu_set_t cores;
    if ((make_options && strstr(make_options, "--jobserver")) ||
        sched_getaffinity(0, sizeof cores, &cores) != 0)
        return 1;
    return MIN(CPU_COUNT(&cores), MOST_DEFAULT_JOBS);
}

size_t jobs_repaid(size_t kernel_count)
{
    return MAX(1, MIN(kernel_count / KERNELS_FOR_A_JOB, MOST_DEFAULT_JOBS));
}
