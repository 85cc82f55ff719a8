/* What outside tools are shown of one call of the program's: a device construct or a memory
 * routine. The first activity looks for an OMPT tool and for NVTX's injection library. If there is
 * neither, each later one is a single test. */
#pragma once

#include "observe/events.h"

/* In a function that the program calls, the place that it was called from. */
#define CALLER __builtin_return_address(0)

/* The rest of the block is an activity. `routine` names its NVTX range, and may be NULL. */
#define ACTIVITY(routine, caller)                                                                  \
    __attribute__((cleanup(activity_leave))) Activity activity;                                    \
    activity.is_watched = activity_may_be_watched;                                                 \
    if (activity.is_watched)                                                                       \
    activity_begin(&activity, routine, caller)

typedef enum {
    ACTIVITY_TARGET,
    ACTIVITY_DATA_BEGIN,
    ACTIVITY_DATA_END,
    ACTIVITY_ENTER_DATA,
    ACTIVITY_EXIT_DATA,
    ACTIVITY_UPDATE
} ActivityKind;

typedef struct {
    bool is_watched; /* Nothing else is set unless this is. */
    bool has_range;
    EventScope scope;
} Activity;

extern atomic_bool activity_may_be_watched;

void activity_begin(Activity *activity, const char *routine, const void *caller);
void activity_end(Activity *activity);

static inline void activity_leave(Activity *activity)
{
    if (activity->is_watched)
        activity_end(activity);
}

/* The activity, which is watched, turns out to be this construct on a device. */
void activity_name(Activity *activity, ActivityKind kind, Device *device,
                   const struct ompicc_construct *construct);

/* For work that another function or thread will do: the first says who asks for it, and the second
 * gives that to the calling thread's next activity. */
Origin activity_origin(const void *caller, bool is_nowait);
void activity_act_for(Origin origin);
