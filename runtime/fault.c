#include "fault.h"

#include "queue.h"

#include <stdio.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};

/* The thread may be a module's, so any queue that is at work is a suspect. No lock can be taken. */
static const Queue *suspect(void)
{
    const Queue *found = NULL;
    for (int number = 0; number < device_count_so_far(); number++) {
        FOR_EACH (each, device_find(number)->queues) {
            const Queue *queue = *each;
            if (!queue->is_in_use)
                continue;
            if (pthread_equal(queue->owner, pthread_self()))
                return queue;
            if (queue->has_work && (!queue->has_kernel || queue->device->target.geometry.is_cpu))
                found = queue;
        }
    }
    return found;
}

static void explain(int signal_number)
{
    static atomic_flag is_taken = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&is_taken))
        sleep(1); /* while another thread explains */
    const Queue *queue = suspect();
    if (queue) {
        char message[1024];
        const Site *site = queue->site;
        bool is_kernel = queue->has_kernel && queue->device->target.geometry.is_cpu;
        int length = site ? snprintf(message, 512, "%.480s:%u", site->file, site->line)
                          : snprintf(message, 512, "ompicc");
        length += snprintf(message + length, 512, ": error: a fault while %s device %d; %s\n",
                           is_kernel ? "this target region ran on" : "copying data for",
                           queue->device->number,
                           is_kernel ? "OMPICC_DEVICES=cpu OMPICC_CHECK=1 finds a bad access"
                                     : "is a section longer than its array, or was that freed?");
        (void)!write(STDERR_FILENO, message, (size_t)length);
    }
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static bool is_unclaimed(int signal_number)
{
    struct sigaction action;
    return sigaction(signal_number, NULL, &action) == 0 &&
           (action.sa_handler == SIG_DFL || action.sa_handler == explain);
}

sigset_t fault_unclaimed_signals(void)
{
    sigset_t unclaimed;
    sigemptyset(&unclaimed);
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        if (is_unclaimed(fatal_signals[i]))
            sigaddset(&unclaimed, fatal_signals[i]);
    return unclaimed;
}

void fault_watch(const sigset_t *unclaimed)
{
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        int number = fatal_signals[i];
        /* PoCL handles SIGFPE so that kernels survive a division by zero, as OpenCL demands. */
        if (number == SIGFPE ? is_unclaimed(number) : sigismember(unclaimed, number))
            sigaction(number, &(struct sigaction){.sa_handler = explain}, NULL);
    }
}
