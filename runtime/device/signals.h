/* Vendors' libraries hold a compiler, which takes the process's signals as if it were the program:
 * LLVM swallows SIGUSR1, and PoCL steps over a division by zero in any thread. So the handlers are
 * noted before a call that starts such a library or its compiler, and put back afterwards. */
#pragma once

#include <signal.h>

typedef struct {
    struct sigaction actions[NSIG];
} SignalHandlers;

void signals_save(SignalHandlers *saved);
void signals_restore(const SignalHandlers *saved);

/* The same for a call that may also start the vendor's threads. */
typedef struct {
    SignalHandlers handlers;
    sigset_t mask;
} VendorStart;

void signals_before_vendor_starts(VendorStart *saved);
void signals_after_vendor_starts(const VendorStart *saved);
