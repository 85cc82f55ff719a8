// goto, switch in its odder forms, and what leaving a scope must undo.
#include "parts/against_host.h"
#include <alloca.h>

static int duff(int count)
{
    int done = 0, rounds = (count + 3) / 4;
    switch (count % 4) {
    case 0:
        do {
            done += 1;
        case 3:
            done += 10;
        case 2:
            done += 100;
        case 1:
            done += 1000;
        } while (--rounds > 0);
    }
    return done;
}

static int kind(unsigned long value)
{
    switch (value) {
        int unset;
    default:
        unset = 9;
        return unset;
    case 0 ... 3:
        if (value == 2)
            break;
    case 5:
        return 1;
    case 1UL << 40 ... 1UL << 41:
        return 2;
    case -1UL:
        return 3;
    }
    return 4;
}

static int tangled(int n)
{
    int steps = 0;
    if (n % 2)
        goto inside;
    while (n > 0) {
        steps += 3;
    inside:
        for (int k = 0; k < 3; k++)
            if (--n == 4)
                goto out;
    }
    if (0) {
    out:
        steps = -steps;
    }
    return steps;
}

static void count_exit(int **counter)
{
    **counter = **counter * 3 + 1;
}

static int cleaned(int n, int *log)
{
    for (__attribute__((cleanup(count_exit))) int *outer = log; n > 0; n--) {
        __attribute__((cleanup(count_exit))) int *inner = log;
        if (n == 3)
            continue;
        if (n == 7)
            break;
        if (n == 9)
            return *log += 2;
        *log += n;
    }
    return *log;
}

/* Each way out releases the array, or the stack would run out. */
static int scratch(int size, int way)
{
    int total = 0, again = 0;
    for (int round = 0; round < 2; round++) {
    retry:;
        char bytes[size];
        bytes[size - 1] = (char)round;
        total += bytes[size - 1] + 1;
        if (way == 0)
            continue;
        if (way == 1)
            break;
        if (way == 2 && again++ < 2)
            goto retry;
        if (way == 3)
            return total;
    }
    int *more = alloca(size * sizeof *more);
    return more[size - 1] = total;
}

static void exercise(int seed, Notes *notes)
{
    NOTE(duff(seed + 1));
    NOTE(kind(seed) + 10 * kind(-seed) + 100 * kind((unsigned long)seed << 38));
    NOTE(tangled(seed));
    int log = 0;
    NOTE(cleaned(seed, &log));
    NOTE(log);
    int total = 0;
    for (int i = 0; i < 3000; i++)
        total += scratch(100 + seed, i % 4);
    NOTE(total);
    NOTE(({
        __label__ done;
        int found = 0;
        for (;; found++)
            if (found * found > seed)
                goto done;
    done:
        found;
    }));
}
