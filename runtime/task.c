/* `nowait` and `depend`.
 *
 * Each deferred construct is a job, and a host task with the same dependences stands for it, so the
 * host's runtime does all the ordering and joining. But it starts a task only when a thread has
 * nothing else to do, which outside a parallel region means at the join. So whenever no host task
 * can come before a job, our workers start it at once, and its task merely waits for it.
 *
 * The task blocks instead of using `detach`: the libgomp of gcc 12 takes a detached task for
 * complete when it runs it on behalf of `taskwait depend`. */
#include "task.h"

#include "support.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* libgomp runs new tasks at once while a thread has 64 that are unfinished. */
enum { MOST_UNJOINED = 60 };

static atomic_int unjoined;

EXPORT void ompicc_depend(Dependences *dependences, const volatile void *address, unsigned kind)
{
    LIST_ADD(*dependences, (struct ompicc_dependence){address, kind});
}

static void depend_on_gnu_object(Dependences *dependences, void *const *words)
{
    enum { GOMP_IN = 1 };
    unsigned kind = (uintptr_t)words[1] == GOMP_IN ? OMPICC_DEPEND_IN : OMPICC_DEPEND_OUT;
    ompicc_depend(dependences, words[0], words[0] ? kind : OMPICC_DEPEND_ALL_MEMORY);
}

static void depend_on_llvm_object(Dependences *dependences, void *const *words)
{
    enum { KMP_IN = 1, KMP_ALL_MEMORY = 0x80 };
    const struct {
        const void *address;
        size_t size;
        unsigned char flags;
    } *entries = words[0];
    /* The entry before the first holds their number. */
    for (size_t i = 0; i < (uintptr_t)entries[-1].address; i++) {
        unsigned kind = entries[i].flags == KMP_IN ? OMPICC_DEPEND_IN : OMPICC_DEPEND_OUT;
        ompicc_depend(dependences, entries[i].address,
                      entries[i].flags & KMP_ALL_MEMORY ? OMPICC_DEPEND_ALL_MEMORY : kind);
    }
}

EXPORT void ompicc_depend_on_object(Dependences *dependences, const void *object,
                                    unsigned long size)
{
    if (size == sizeof(void *))
        depend_on_llvm_object(dependences, object);
    else
        depend_on_gnu_object(dependences, object);
}

static bool depends_on_all_memory(const Dependences *dependences)
{
    FOR_EACH (dependence, *dependences) {
        if (dependence->kind == OMPICC_DEPEND_ALL_MEMORY)
            return true;
    }
    return false;
}

EXPORT void ompicc_await(Dependences *dependences)
{
    if (depends_on_all_memory(dependences))
        host_taskwait();
    else
        host_await(dependences);
    free(dependences->items);
    *dependences = (Dependences){0};
}

static void join_job(void *argument)
{
    Job *job = argument;
    workers_finish(job);
    unjoined--;
    free(job->dependences.items);
    free(job);
}

/* Whether a host task might still have to come before a job with these dependences. Outside a
 * parallel region only this thread can run such a task, so it might as well do that now, unless it
 * would then wait for a device. */
static bool must_hold(const Dependences *dependences)
{
    if (!dependences->count || !host_has_tasks())
        return false;
    if (host_is_in_parallel() || workers_would_block(dependences))
        return true;
    host_await(dependences);
    return false;
}

void task_submit(Job *job, Dependences *dependences)
{
    if (!host_can_defer() || depends_on_all_memory(dependences)) {
        ompicc_await(dependences);
        job->run(job);
        free(job);
        return;
    }
    if (unjoined >= MOST_UNJOINED && host_thread_is_alone() && !host_has_tasks())
        host_taskwait();
    unjoined++;
    job->dependences = *dependences;
    job->blockers = must_hold(dependences);
    workers_start(job);
    host_create_task(join_job, job, dependences);
    *dependences = (Dependences){0};
}

typedef struct {
    Job job;
    enum ompicc_operation operation;
    struct ompicc_construct construct;
    char storage[]; /* its items, its captures, and the bytes of those that are copies */
} ConstructJob;

static void perform(enum ompicc_operation operation, struct ompicc_construct *construct)
{
    switch (operation) {
    case OMPICC_OPERATION_TARGET:
        ompicc_target(construct);
        return;
    case OMPICC_OPERATION_ENTER_DATA:
        ompicc_enter_data(construct);
        return;
    case OMPICC_OPERATION_EXIT_DATA:
        ompicc_exit_data(construct);
        return;
    case OMPICC_OPERATION_UPDATE:
        ompicc_update(construct);
        return;
    }
}

static void run_construct(Job *job)
{
    ConstructJob *deferred = (ConstructJob *)job;
    perform(deferred->operation, &deferred->construct);
}

static size_t padded(size_t size)
{
    return round_up(size, sizeof(uint64_t));
}

static void *keep(char **space, const void *bytes, size_t size)
{
    void *kept = *space;
    if (size)
        memcpy(kept, bytes, size);
    *space += padded(size);
    return kept;
}

static Job *copy_construct(const struct ompicc_construct *construct, unsigned operation)
{
    size_t item_bytes = construct->item_count * sizeof *construct->items;
    size_t capture_bytes = construct->capture_count * sizeof *construct->captures;
    size_t size = sizeof(ConstructJob) + item_bytes + capture_bytes;
    for (size_t i = 0; i < construct->capture_count; i++)
        size += padded(construct->captures[i].size);

    ConstructJob *job = allocate_zeroed(size);
    *job = (ConstructJob){{.run = run_construct}, operation, *construct};
    char *space = job->storage;
    job->construct.items = keep(&space, construct->items, item_bytes);
    struct ompicc_capture *captures = keep(&space, construct->captures, capture_bytes);
    job->construct.captures = captures;
    for (size_t i = 0; i < construct->capture_count; i++) {
        if (captures[i].kind == OMPICC_CAPTURE_COPY)
            captures[i].word =
                (uintptr_t)keep(&space, (const void *)captures[i].word, captures[i].size);
    }
    return &job->job;
}

EXPORT int ompicc_defer(struct ompicc_construct *construct, unsigned operation,
                        Dependences *dependences, int may_defer)
{
    if (ompicc_bind_device(construct)) {
        ompicc_await(dependences);
        return true;
    }
    if (may_defer) {
        task_submit(copy_construct(construct, operation), dependences);
    } else {
        ompicc_await(dependences);
        perform(operation, construct);
    }
    return false;
}
