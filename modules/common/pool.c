/* The pool is a list of workers that only grows. There is no queue of jobs: a caller claims idle
 * workers one by one, posts its task to each, does its own part, and collects them again. A posting
 * that no worker has picked up by then is taken back, so that a caller never waits for a thread
 * that is asleep or has lost its processor. Claims go in list order, which gives a worker the same
 * part of the data from one launch to the next. */
#include "common/pool.h"

#include "common/arithmetic.h"
#include "common/beacon.h"
#include "common/failure.h"
#include "common/share.h"

#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum {
    CACHE_LINE = 128,       /* with the neighbour that the hardware fetches along */
    LEAST_STACK = 16 << 20, /* kernels keep their private arrays there */
    SIGNAL_STACK = 64 << 10,
    CHUNKS_PER_MEMBER = 256,       /* fine enough to balance, coarse enough to cost nothing */
    LEAST_SHARED_COPY = 256 << 10, /* less is not worth waking a thread for */
    SMALLEST_COPY_PIECE = 32 << 10,
    USUAL_COPY_PIECE = 512 << 10,
    MOST_COPY_PIECES_PER_MEMBER = 16,
};

typedef enum { IDLE, CLAIMED, POSTED, RUNNING, DONE } WorkerState;

typedef struct Worker {
    _Alignas(CACHE_LINE) Beacon state;
    PoolTask *task;
    void *context;
    femode_t modes; /* the caller's, so that a result does not depend on who computes it */
    unsigned member;
    bool eager; /* there is a processor for it */
    struct Worker *next_claimed;
    _Atomic(struct Worker *) next;
} Worker;

typedef _Atomic(Worker *) WorkerLink;

static WorkerLink first_worker;
static pthread_mutex_t growth_lock = PTHREAD_MUTEX_INITIALIZER;

/* The child of a fork has none of the threads. */
static void forget_workers(void)
{
    first_worker = NULL;
    pthread_mutex_init(&growth_lock, NULL);
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, forget_workers);
}

static void *work(void *argument)
{
    Worker *worker = argument;
    pthread_setname_np(pthread_self(), "ompicc");
    share_widen_thread(&(Processors){0});
    /* The runtime explains a fault, which may be that this thread's stack is full. */
    char signal_stack[SIGNAL_STACK];
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    for (;;) {
        beacon_await(&worker->state, POSTED, worker->eager);
        if (beacon_exchange(&worker->state, POSTED, RUNNING)) {
            fesetmode(&worker->modes);
            worker->task(worker->context, worker->member);
            beacon_set(&worker->state, DONE);
        }
    }
    return NULL;
}

/* Signals that are meant for the program stay with the program's threads. */
static void block_program_signals(sigset_t *saved)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGPROF};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, saved);
}

static bool start_thread(Worker *worker)
{
    pthread_attr_t attributes;
    size_t stack;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    if (pthread_attr_getstacksize(&attributes, &stack) == 0 && stack < LEAST_STACK)
        pthread_attr_setstacksize(&attributes, LEAST_STACK);
    sigset_t saved;
    pthread_t thread;
    block_program_signals(&saved);
    bool started = pthread_create(&thread, &attributes, work, worker) == 0;
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

static Worker *start_worker(unsigned position)
{
    Worker *worker = aligned_alloc(_Alignof(Worker), sizeof *worker);
    if (!worker)
        return NULL;
    *worker = (Worker){.eager = position < share_thread_count()};
    if (start_thread(worker))
        return worker;
    free(worker);
    return NULL;
}

/* The worker that `link` leads to, started if need be. NULL when the system has no more threads. */
static Worker *follow(WorkerLink *link, unsigned position)
{
    if (!*link) {
        pthread_mutex_lock(&growth_lock);
        if (!*link)
            *link = start_worker(position);
        pthread_mutex_unlock(&growth_lock);
    }
    return *link;
}

/* Claims members 1 to width - 1 among the first `reach` - 1 workers. The last one heads the list.
 */
static Worker *claim(unsigned width, unsigned reach)
{
    Worker *claimed = NULL;
    WorkerLink *link = &first_worker;
    for (unsigned member = 1, position = 1; member < width && position < reach; position++) {
        Worker *worker = follow(link, position);
        if (!worker)
            break;
        if (beacon_exchange(&worker->state, IDLE, CLAIMED)) {
            worker->member = member++;
            worker->next_claimed = claimed;
            claimed = worker;
        }
        link = &worker->next;
    }
    return claimed;
}

static void post(Worker *claimed, PoolTask *task, void *context)
{
    for (Worker *worker = claimed; worker; worker = worker->next_claimed) {
        worker->task = task;
        worker->context = context;
        fegetmode(&worker->modes);
        beacon_set(&worker->state, POSTED);
    }
}

static void release(Worker *claimed)
{
    for (Worker *worker = claimed, *next; worker; worker = next) {
        next = worker->next_claimed;
        atomic_store(&worker->state.value, IDLE);
    }
}

/* Runs `task` on the caller, and on those workers that are free and get to it before the caller is
 * done. So the task has to share its work out itself. */
static void offer(unsigned width, PoolTask *task, void *context)
{
    Worker *claimed = claim(width, share_thread_count());
    post(claimed, task, context);
    task(context, 0);
    for (Worker *worker = claimed; worker; worker = worker->next_claimed)
        if (!beacon_exchange(&worker->state, POSTED, CLAIMED))
            beacon_await(&worker->state, DONE, true);
    release(claimed);
}

OmpiccStatus pool_gather(unsigned width, PoolTask *task, void *context)
{
    Worker *claimed = claim(width, UINT32_MAX);
    if (width > 1 && (!claimed || claimed->member < width - 1)) {
        release(claimed);
        return failure(OMPICC_FAILED, "the system refused to start %u threads", width);
    }
    post(claimed, task, context);
    task(context, 0);
    for (Worker *worker = claimed; worker; worker = worker->next_claimed)
        beacon_await(&worker->state, DONE, width <= share_thread_count());
    release(claimed);
    return OMPICC_OK;
}

typedef struct {
    _Alignas(CACHE_LINE) atomic_uint_least64_t next;
    uint64_t end;
} Range;

typedef struct {
    PoolRangeTask *task;
    void *context;
    Range *ranges;
    unsigned width;
    uint64_t chunk;
} Loop;

/* A member works through its own range, and then helps with the others. */
static void run_ranges(void *context, unsigned member)
{
    const Loop *loop = context;
    for (unsigned step = 0; step < loop->width; step++) {
        Range *range = &loop->ranges[(member + step) % loop->width];
        while (atomic_load_explicit(&range->next, memory_order_relaxed) < range->end) {
            uint64_t begin = atomic_fetch_add(&range->next, loop->chunk);
            uint64_t end = begin + loop->chunk;
            if (begin < range->end)
                loop->task(loop->context, begin, end < range->end ? end : range->end);
        }
    }
}

void pool_for(uint64_t count, PoolRangeTask *task, void *context)
{
    unsigned width = share_thread_count();
    if (width > count)
        width = (unsigned)count;
    if (width <= 1) {
        task(context, 0, count);
        return;
    }
    Range ranges[width];
    uint64_t length = count / width, longer = count % width, begin = 0;
    for (unsigned i = 0; i < width; i++) {
        atomic_init(&ranges[i].next, begin);
        begin += length + (i < longer);
        ranges[i].end = begin;
    }
    Loop loop = {task, context, ranges, width, (length - 1) / CHUNKS_PER_MEMBER + 1};
    offer(width, run_ranges, &loop);
}

typedef struct {
    char *to;
    const char *from;
    size_t size, piece_size;
} Copy;

/* The last piece takes the remainder along. */
static void copy_pieces(void *context, uint64_t begin, uint64_t end)
{
    const Copy *copy = context;
    size_t offset = begin * copy->piece_size;
    size_t limit = end == copy->size / copy->piece_size ? copy->size : end * copy->piece_size;
    memcpy(copy->to + offset, copy->from + offset, limit - offset);
}

void pool_copy(void *to, const void *from, size_t size)
{
    if (size < LEAST_SHARED_COPY) {
        memcpy(to, from, size);
        return;
    }
    size_t piece_size = USUAL_COPY_PIECE;
    while (piece_size > SMALLEST_COPY_PIECE && piece_size * share_thread_count() > size)
        piece_size /= 2;
    /* memcpy goes past the caches only when it is given much at once. */
    while (size / piece_size > (size_t)share_thread_count() * MOST_COPY_PIECES_PER_MEMBER)
        piece_size *= 2;
    pool_for(size / piece_size, copy_pieces, &(Copy){to, from, size, piece_size});
}
