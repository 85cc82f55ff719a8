#include "device/fault.h"

#include "device/queue.h"

#include <stdio.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};

/* The thread may be a module's, so any queue that is at work is a suspect, unless the thread is
 * known to be the program's. No lock can be taken. */
static const Queue *suspect(void)
{
    const Queue *found = NULL;
    bool is_programs = gettid() == getpid();
    for (int number = 0; number < device_count_so_far(); number++) {
        FOR_EACH (each, device_find(number)->queues) {
            const Queue *queue = *each;
            bool is_own = queue->has_owner && pthread_equal(queue->owner, pthread_self());
            is_programs |= is_own;
            if (queue->is_in_use && is_own)
                return queue;
            if (queue->is_in_use && queue->has_work &&
                (!queue->has_kernel || queue->device->target.kind->is_cpu))
                found = queue;
        }
    }
    return is_programs ? NULL : found;
}

static void tell(const Queue *queue, int signal_number)
{
    const char *work = "copying data for";
    const char *advice = "is a section longer than its array, or was that freed?";
    if (queue->has_kernel && queue->device->target.kind->is_cpu) {
        work = "this target region ran on";
        advice = signal_number == SIGFPE
                     ? "an integer was divided by zero"
                     : "OMPICC_DEVICES=cpu OMPICC_CHECK=1 finds a bad access, "
                       "and OMPICC_STACK_SIZE makes room for large local arrays";
    }
    bool may_be_null = queue->has_kernel && queue->uses_heap && signal_number == SIGSEGV;
    char message[1024];
    const Site *site = queue->site;
    int length = site ? snprintf(message, 512, "%.480s:%u", site->file, site->line)
                      : snprintf(message, 512, "ompicc");
    length += snprintf(message + length, 512, ": error: a fault while %s device %d; %s%s\n", work,
                       queue->device->number, advice, may_be_null ? "; " ADVICE_ON_HEAP : "");
    (void)!write(STDERR_FILENO, message, (size_t)length);
}

static void explain(int signal_number)
{
    static atomic_flag is_taken = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&is_taken))
        sleep(1); /* while another thread explains */
    const Queue *queue = suspect();
    if (queue)
        tell(queue, signal_number);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void fault_watch(void)
{
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        struct sigaction present;
        if (sigaction(fatal_signals[i], NULL, &present) == 0 && present.sa_handler == SIG_DFL)
            sigaction(fatal_signals[i],
                      &(struct sigaction){.sa_handler = explain, .sa_flags = SA_ONSTACK}, NULL);
    }
}

void fault_offer_stack(void **stack)
{
    enum { SIZE = 64 * 1024 };
    stack_t present;
    if (sigaltstack(NULL, &present) != 0 || !(present.ss_flags & SS_DISABLE))
        return;
    if (!*stack)
        *stack = allocate_zeroed(SIZE);
    sigaltstack(&(stack_t){.ss_sp = *stack, .ss_size = SIZE}, NULL);
}
