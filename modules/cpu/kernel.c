/* A kernel is a function that the host compiler built, and runs one thread of one group. Groups of
 * one thread, the usual case, are shared out over the pool like the iterations of a loop. A larger
 * group needs all its threads at once, as they meet at barriers: such a launch forms as many teams
 * of real threads as there are processors for, and each team takes one group after another. */
#include "cpu/cpu_module.h"

#include "common/beacon.h"
#include "common/failure.h"
#include "common/pool.h"
#include "common/share.h"
#include "ompicc/image.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

struct OmpiccModuleKernel {
    ompicc_cpu_entry *entry;
    unsigned variant;
    size_t frame_bytes; /* what the compiler, and not the program, has put on the stack */
};

/* The plain members are written by the last thread to reach a barrier, for all to read after it. */
typedef struct {
    _Alignas(128) Beacon passed; /* counts the barriers */
    atomic_uint arrived;
    bool must_leave;
    uint64_t group;
} Team;

typedef struct {
    const OmpiccModuleKernel *kernel;
    const OmpiccModuleLaunch *request;
    uint64_t group_total;
    atomic_bool stopped;
    bool is_crowded; /* there are more threads than processors */
    Team *teams;
    atomic_uint_least64_t next_group;
} Launch;

typedef struct {
    struct ompicc_place place; /* first, so that the kernel's callbacks find the rest */
    Launch *launch;
    Team *team;          /* NULL in a group of one */
    uint64_t begin, end; /* its groups, if it has no team */
    sigjmp_buf way_out;
} Thread;

/* Returns whether to go on. One thread decides that, so that the team leaves as one. */
static bool meet(Thread *thread, bool for_next_group)
{
    Team *team = thread->team;
    Launch *launch = thread->launch;
    unsigned passed = atomic_load(&team->passed.value) + 1;
    if (atomic_fetch_add(&team->arrived, 1) + 1 < thread->place.local_size) {
        beacon_await(&team->passed, passed, !launch->is_crowded);
        return !team->must_leave;
    }
    team->arrived = 0;
    if (for_next_group)
        team->group = atomic_fetch_add(&launch->next_group, 1);
    bool goes_on = !launch->stopped && team->group < launch->group_total;
    team->must_leave = !goes_on;
    beacon_set(&team->passed, passed);
    return goes_on;
}

static void barrier(const struct ompicc_place *place)
{
    Thread *thread = (Thread *)place;
    if (thread->team && !meet(thread, false))
        siglongjmp(thread->way_out, 1);
}

/* The thread turns up for the team's next barrier, whichever that is, and there they all leave. */
static void stop(const struct ompicc_place *place)
{
    Thread *thread = (Thread *)place;
    thread->launch->stopped = true;
    if (thread->team)
        meet(thread, false);
    siglongjmp(thread->way_out, 1);
}

static void start_thread(Thread *thread, Launch *launch, Team *team, unsigned local_id)
{
    thread->launch = launch;
    thread->team = team;
    thread->place = (struct ompicc_place){
        .local_id = local_id,
        .local_size = launch->request->group_size[0],
        .barrier = barrier,
        .stop = stop,
    };
    memcpy(thread->place.group_count, launch->request->group_count,
           sizeof thread->place.group_count);
}

static void run_groups(Thread *thread, uint64_t begin, uint64_t end)
{
    const Launch *launch = thread->launch;
    const unsigned *count = thread->place.group_count;
    unsigned *id = thread->place.group_id;
    id[0] = (unsigned)(begin % count[0]);
    id[1] = (unsigned)(begin / count[0] % count[1]);
    id[2] = (unsigned)(begin / count[0] / count[1]);
    for (uint64_t group = begin; group < end; group++) {
        launch->kernel->entry(launch->request->words, launch->kernel->variant, &thread->place);
        for (int axis = 0; axis < 3 && ++id[axis] == count[axis]; axis++)
            id[axis] = 0;
    }
}

static void run_thread(void *context, char *stack_limit)
{
    Thread *thread = context;
    thread->place.stack_limit = stack_limit;
    if (sigsetjmp(thread->way_out, 0) != 0)
        return;
    if (!thread->team)
        run_groups(thread, thread->begin, thread->end);
    else
        while (meet(thread, true))
            run_groups(thread, thread->team->group, thread->team->group + 1);
}

static size_t stack_wanted(const Launch *launch)
{
    const OmpiccModuleLaunch *request = launch->request;
    bool has_header = request->word_count > OMPICC_WORD_STACK_BYTES;
    return launch->kernel->frame_bytes + (has_header ? request->words[OMPICC_WORD_STACK_BYTES] : 0);
}

static void run_alone(void *context, uint64_t begin, uint64_t end)
{
    Launch *launch = context;
    Thread thread;
    start_thread(&thread, launch, NULL, 0);
    thread.begin = begin;
    thread.end = end;
    if (!launch->stopped)
        stack_run(stack_wanted(launch), run_thread, &thread);
}

static void run_in_team(void *context, unsigned member)
{
    Launch *launch = context;
    unsigned size = launch->request->group_size[0];
    Thread thread;
    start_thread(&thread, launch, &launch->teams[member / size], member % size);
    stack_run(stack_wanted(launch), run_thread, &thread);
}

static OmpiccStatus run_teams(Launch *launch)
{
    unsigned size = launch->request->group_size[0], count = share_thread_count() / size;
    launch->is_crowded = count == 0;
    if (count == 0)
        count = 1;
    if (count > launch->group_total)
        count = (unsigned)launch->group_total;
    Team teams[count];
    memset(teams, 0, sizeof teams);
    launch->teams = teams;
    return pool_gather(count * size, run_in_team, launch);
}

OmpiccStatus kernel_launch(OmpiccModuleQueue *queue, OmpiccModuleKernel *kernel,
                           const OmpiccModuleLaunch *launch)
{
    (void)queue;
    const uint32_t *count = launch->group_count, *size = launch->group_size;
    if (size[1] != 1 || size[2] != 1)
        return failure(OMPICC_UNSUPPORTED, "a group on the cpu module has one dimension");
    Launch running = {
        .kernel = kernel,
        .request = launch,
        .group_total = (uint64_t)count[0] * count[1] * count[2],
    };
    if (size[0] > 1)
        return run_teams(&running);
    pool_for(running.group_total, run_alone, &running);
    return OMPICC_OK;
}

OmpiccStatus compiler_compile(OmpiccModuleDevice *device, const OmpiccSource *source,
                              OmpiccBinary *binary)
{
    (void)device, (void)source, (void)binary;
    return failure(OMPICC_UNSUPPORTED, "the cpu module's kernels are built by the host compiler");
}

OmpiccStatus kernel_load(OmpiccModuleDevice *device, const OmpiccBinary *binary, const char *entry,
                         OmpiccLoadedKernel *loaded)
{
    (void)device, (void)entry;
    const struct ompicc_code *code = binary->bytes;
    OmpiccModuleKernel *kernel = malloc(sizeof *kernel);
    if (!kernel)
        return failure_of_host_memory();
    *kernel = (OmpiccModuleKernel){code->entry, (unsigned)binary->size,
                                   code->traits.schedule ? OMPICC_SCHEDULE_STACK_BYTES : 0};
    *loaded = (OmpiccLoadedKernel){kernel, LARGEST_GROUP};
    return OMPICC_OK;
}

void kernel_unload(OmpiccModuleKernel *kernel)
{
    free(kernel);
}

uint32_t kernel_resident_groups(OmpiccModuleKernel *kernel, uint32_t group_size)
{
    (void)kernel, (void)group_size;
    return 1;
}
