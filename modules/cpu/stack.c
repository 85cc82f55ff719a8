/* Kernels recurse on the stack of the thread that runs them, or on a larger one that is mapped for
 * the occasion when a launch asks for more than that has left. */
#include "cpu/cpu_module.h"

#include <pthread.h>
#include <sys/mman.h>
#include <ucontext.h>

/* What is kept below the limit, for the frame that notices it and the C library's functions. */
enum { STACK_RESERVE = 256 * 1024 };

/* `makecontext` can pass only integers. */
static _Thread_local struct {
    StackTask *task;
    void *context;
    char *limit;
} pending;

static char *own_limit(void)
{
    static _Thread_local char *limit;
    pthread_attr_t attributes;
    if (!limit && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        void *lowest;
        size_t size;
        pthread_attr_getstack(&attributes, &lowest, &size);
        pthread_attr_destroy(&attributes);
        limit = (char *)lowest + (size / 4 < STACK_RESERVE ? size / 4 : STACK_RESERVE);
    }
    return limit;
}

static void run_pending(void)
{
    pending.task(pending.context, pending.limit);
}

static void run_on(char *stack, size_t size)
{
    ucontext_t here, there;
    getcontext(&there);
    there.uc_stack = (stack_t){.ss_sp = stack, .ss_size = size};
    there.uc_link = &here;
    makecontext(&there, run_pending, 0);
    swapcontext(&here, &there);
}

void stack_run(size_t size, StackTask *task, void *context)
{
    char *stack = MAP_FAILED;
    if ((uintptr_t)own_limit() + size > (uintptr_t)__builtin_frame_address(0))
        stack = mmap(NULL, size + STACK_RESERVE, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (stack == MAP_FAILED) {
        task(context, own_limit());
        return;
    }
    mprotect(stack, 1, PROT_NONE); /* the lowest page, as a guard */
    pending.task = task;
    pending.context = context;
    pending.limit = stack + STACK_RESERVE;
    run_on(stack, size + STACK_RESERVE);
    munmap(stack, size + STACK_RESERVE);
}
