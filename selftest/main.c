/* Usage: selftest                      lists the checks
 *        selftest SECONDS CHECK...     runs them, and says on standard error why one fails */
#include "check.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const Check *const groups[] = {language_checks, pointer_checks,   atomic_checks, lock_checks,
                                      barrier_checks,  reduction_checks, NULL};

int opaque(int value)
{
    volatile int hidden = value;
    return hidden;
}

bool all_equal(const int *values, int count, int wanted)
{
    while (count > 0 && values[count - 1] == wanted)
        count--;
    return count == 0;
}

static void give_up(int signal)
{
    static const char message[] = "it did not end in time\n";
    (void)signal;
    _exit(write(STDERR_FILENO, message, sizeof message - 1) < 0 ? 2 : 1);
}

static bool passes(const char *name)
{
    for (const Check *const *group = groups; *group; group++)
        for (const Check *check = *group; check->name; check++)
            if (strcmp(check->name, name) == 0)
                return check->is_right();
    return false;
}

int main(int argc, char **argv)
{
    for (const Check *const *group = groups; argc == 1 && *group; group++)
        for (const Check *check = *group; check->name; check++)
            puts(check->name);
    signal(SIGALRM, give_up);
    for (int i = 2; i < argc; i++) {
        alarm((unsigned)strtoul(argv[1], NULL, 10));
        if (!passes(argv[i])) {
            fprintf(stderr, "%s gave a wrong result\n", argv[i]);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
