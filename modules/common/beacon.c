/* Waking a sleeping thread takes longer than a small kernel, so a waiter first spins. It then
 * offers its processor to others between looks, which keeps a crowded machine moving, and at last
 * sleeps on a futex. */
#include "common/beacon.h"

#include <limits.h>
#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { SPINS = 1000, YIELDING_NANOSECONDS = 1000 * 1000 };

static void relax(void)
{
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

static long long nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static bool arrives_soon(Beacon *beacon, unsigned value)
{
    long long deadline = 0;
    for (;;) {
        for (int spin = 0; spin < (deadline ? SPINS / 10 : SPINS); spin++) {
            if (atomic_load(&beacon->value) == value)
                return true;
            relax();
        }
        if (!deadline)
            deadline = nanoseconds() + YIELDING_NANOSECONDS;
        else if (nanoseconds() > deadline)
            return false;
        sched_yield();
    }
}

void beacon_await(Beacon *beacon, unsigned value, bool eager)
{
    if (eager && arrives_soon(beacon, value))
        return;
    atomic_fetch_add(&beacon->sleepers, 1);
    for (unsigned seen; (seen = atomic_load(&beacon->value)) != value;)
        syscall(SYS_futex, &beacon->value, FUTEX_WAIT_PRIVATE, seen, NULL, NULL, 0);
    atomic_fetch_sub(&beacon->sleepers, 1);
}

void beacon_set(Beacon *beacon, unsigned value)
{
    atomic_store(&beacon->value, value);
    if (atomic_load(&beacon->sleepers))
        syscall(SYS_futex, &beacon->value, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}

bool beacon_exchange(Beacon *beacon, unsigned from, unsigned to)
{
    return atomic_compare_exchange_strong(&beacon->value, &from, to);
}
