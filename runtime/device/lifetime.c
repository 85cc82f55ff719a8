#include "device/lifetime.h"

#include <stdlib.h>
#include <unistd.h>

/* How long exit waits for other threads' work, and they for the end of the process. */
enum { PATIENCE_SECONDS = 10 };

static atomic_bool is_forked, is_exiting, has_shut_down;
static atomic_int users;
static _Thread_local bool is_user, is_exiting_thread;

static void note_fork(void)
{
    is_forked = true;
}

static void shut_down(void)
{
    if (is_forked || atomic_exchange(&is_exiting, true))
        return;
    is_exiting_thread = true;
    for (int waited = 0; users > is_user && waited < PATIENCE_SECONDS * 1000; waited++)
        usleep(1000);
    has_shut_down = true;
    for (int number = 0; number < device_count_so_far(); number++) {
        pool_keep_everything(&device_find(number)->pool);
        pool_keep_everything(&device_find(number)->visible_pool);
    }
}

void lifetime_vendor_was_called(void)
{
    static atomic_flag watches_fork = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&watches_fork))
        pthread_atfork(NULL, NULL, note_fork);
    atexit(shut_down);
}

void lifetime_enter(const Site *site)
{
    if (is_forked)
        report_fatal(site, "a device cannot be used after 'fork' if the parent had started one; "
                           "fork before the first device construct or routine, or call 'exec'");
    users++;
    if (is_exiting && !is_exiting_thread) {
        /* The process is about to end, and this thread should not change its exit status. */
        users--;
        sleep(PATIENCE_SECONDS);
        users++;
    }
    is_user = true;
}

void lifetime_leave(void)
{
    is_user = false;
    users--;
}

void lifetime_require_vendor(const Device *device, const Site *site)
{
    if (has_shut_down && !device->target.kind->is_native)
        report_fatal(site,
                     "device %d is used while the program exits, when its driver may have shut "
                     "down; do this work before 'exit' or the end of 'main'",
                     device->number);
}

bool lifetime_is_forked(void)
{
    return is_forked;
}

bool lifetime_is_over(void)
{
    return is_forked || is_exiting;
}
