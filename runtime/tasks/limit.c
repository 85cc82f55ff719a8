/* The `thread_limit` of a region that runs on the host. No routine of OpenMP sets thread-limit-var,
 * so this makes the calls that each host library has for its compiler's own regions. */
#include "base/shadowed.h"
#include "tasks/gomp.h"
#include "tasks/host.h"

#include <limits.h>

WEAK int omp_get_thread_limit(void);
WEAK int omp_get_active_level(void);
WEAK int omp_get_max_active_levels(void);
WEAK void omp_set_max_active_levels(int levels);
WEAK void GOMP_teams(unsigned teams, unsigned thread_limit);
WEAK int __kmpc_global_thread_num(void *place);
WEAK void __kmpc_set_thread_limit(void *place, int thread, int limit);

static void run_nothing(void *unused)
{
    (void)unused;
}

/* libomp cannot take a limit back, so it goes to a task that ends with the region. */
static void limit_libomp(int limit)
{
    gomp()->GOMP_parallel_start(run_nothing, NULL, 1);
    __kmpc_set_thread_limit(NULL, __kmpc_global_thread_num(NULL), limit);
}

/* libgomp holds a nested team to the limit by a count of busy threads, which is stale until an
 * outermost team has ended under a limit. Inside a team none can, so no nested one may be active.
 */
static void limit_libgomp(int limit)
{
    GOMP_teams(0, (unsigned)limit);
    if (host_is_in_parallel()) {
        omp_set_max_active_levels(omp_get_active_level());
        return;
    }
    gomp()->GOMP_parallel_start(run_nothing, NULL, 2);
    gomp()->GOMP_parallel_end();
}

/* No threads in the result means that nothing was changed. */
EXPORT struct ompicc_host_limits ompicc_host_limit(long limit)
{
    bool can_limit = kmp_set_defaults ? __kmpc_set_thread_limit != NULL : GOMP_teams != NULL;
    if (!can_limit || limit <= 0 || limit >= omp_get_thread_limit())
        return (struct ompicc_host_limits){0};
    struct ompicc_host_limits before = {omp_get_thread_limit(), omp_get_max_active_levels()};
    if (kmp_set_defaults)
        limit_libomp((int)limit);
    else
        limit_libgomp((int)limit);
    return before;
}

EXPORT void ompicc_host_restore(struct ompicc_host_limits before)
{
    if (!before.threads)
        return;
    if (kmp_set_defaults) {
        gomp()->GOMP_parallel_end();
        return;
    }
    GOMP_teams(0, before.threads == INT_MAX ? UINT_MAX : (unsigned)before.threads);
    omp_set_max_active_levels(before.active_levels);
}
