/* The parser bounds the depth of each tree. Passes also recurse along chains that it cannot see,
 * such as calls, and records that point at records. Those get a large stack, and one limit for all:
 * the end of that stack. */
#include "base/exhaustion.h"

#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Linux keeps at least 128 MB free below a process's stack. */
enum { STACK_SIZE = 120 << 20, HANDLER_STACK_SIZE = 64 << 10, LARGEST_FRAME = 1 << 20 };

static const char *subject_name = "ompicc";
static uintptr_t stack_end;

static void say(const char *text)
{
    if (write(STDERR_FILENO, text, strlen(text)) < 0)
        _exit(EXIT_FAILURE);
}

static _Noreturn void stop(const char *reason)
{
    say(subject_name);
    say(reason);
    _exit(EXIT_FAILURE);
}

void exhaustion_report_memory(void)
{
    stop(": error: the translation ran out of memory; split the file\n");
}

/* Any other fault comes again on return, with the handler reset. */
static void handle_fault(int number, siginfo_t *fault, void *context)
{
    (void)number;
    (void)context;
    if ((uintptr_t)fault->si_addr - (stack_end - LARGEST_FRAME) < (uintptr_t)3 * LARGEST_FRAME)
        stop(": error: a chain of calls or of types is too long to be translated\n");
}

void exhaustion_guard(const char *subject)
{
    subject_name = subject;
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = limit.rlim_max < STACK_SIZE ? limit.rlim_max : STACK_SIZE;
    setrlimit(RLIMIT_STACK, &limit);
    stack_end = (uintptr_t)__builtin_frame_address(0) - limit.rlim_cur;

    static char handler_stack[HANDLER_STACK_SIZE];
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    sigaction(SIGSEGV,
              &(struct sigaction){.sa_sigaction = handle_fault,
                                  .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND},
              NULL);
}
