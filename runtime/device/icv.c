#include "device/icv.h"

#include "base/settings.h"
#include "base/shadowed.h"
#include "device/device.h"

/* The program chooses between libgomp and libomp, and its linker drops one that is not used. There
 * are no host tasks then, and a variable for each thread will do. */
WEAK int omp_get_max_teams(void);
WEAK int omp_get_teams_thread_limit(void);

/* Older libraries turn a negative number into 0, so we store it above this one. Newer ones start
 * with a negative number when they find no device of their own, which means nothing to us. */
enum { NEGATIVE_OFFSET = 1 << 30 };

static _Thread_local int own_default_device = -1;

int icv_default_device(void)
{
    int stored =
        shadowed()->get_default_device ? shadowed()->get_default_device() : own_default_device;
    if (stored > NEGATIVE_OFFSET)
        return NEGATIVE_OFFSET - stored;
    if (settings()->offload == OFFLOAD_MANDATORY && !device_find(0))
        return INVALID_DEVICE;
    return stored >= 0 ? stored : settings()->default_device;
}

void icv_set_default_device(int number)
{
    int stored = number >= 0
                     ? (int)lesser((uint64_t)number, NEGATIVE_OFFSET)
                     : NEGATIVE_OFFSET - (number == INITIAL_DEVICE ? number : INVALID_DEVICE);
    if (shadowed()->set_default_device)
        shadowed()->set_default_device(stored);
    else
        own_default_device = stored;
}

int icv_team_count(void)
{
    return omp_get_max_teams ? omp_get_max_teams() : settings()->team_count;
}

int icv_teams_thread_limit(void)
{
    return omp_get_teams_thread_limit ? omp_get_teams_thread_limit()
                                      : settings()->teams_thread_limit;
}
