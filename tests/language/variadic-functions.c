// Variable arguments of every kind, va_copy, a va_list handed on, and a call through a pointer.
// flags: -std=gnu17
#include "parts/against_host.h"
#include <stdarg.h>

typedef struct {
    char name[11];
    float weight;
} Item;

static double next(char kind, va_list *arguments)
{
    switch (kind) {
    case 'i':
        return va_arg(*arguments, int);
    case 'u':
        return va_arg(*arguments, unsigned);
    case 'l':
        return va_arg(*arguments, long long);
    case 'p':
        return *va_arg(*arguments, const short *);
    case 'f':
        return va_arg(*arguments, int (*)(int))(-4);
    case 'z':
        return __imag__ va_arg(*arguments, double _Complex);
    case 's': {
        Item item = va_arg(*arguments, Item);
        return item.weight + item.name[10];
    }
    }
    return va_arg(*arguments, double);
}

static double weigh(const char *kinds, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    double total = 0;
    for (; *kinds; kinds++)
        total = 2 * total + next(*kinds, &copy);
    va_end(copy);
    return total;
}

static double twice(const char *kinds, ...)
{
    va_list arguments;
    va_start(arguments, kinds);
    double first = weigh(kinds, arguments);
    va_end(arguments);
    va_start(arguments, kinds);
    first += weigh(kinds, arguments);
    va_end(arguments);
    return first;
}

static int old_style(a, b)
short a;
float b;
{
    return a * b;
}

static void exercise(int seed, Notes *notes)
{
    short mine = -seed;
    float tiny = seed * 0x1p-147f;
    NOTE_REAL(twice(""));
    NOTE_REAL(twice("idul", (char)-seed, seed * 0.5f, -1u, -5000000000LL));
    NOTE_REAL(twice("psfi", &mine, (Item){"0123456789", seed}, abs, 3));
    NOTE_REAL(twice("zd", __builtin_complex(1.0, seed * 1.0), 0.25));
    NOTE_REAL(twice("d", tiny));
    double (*through)(const char *, ...) = seed % 2 ? twice : NULL;
    NOTE_REAL(through ? through("ii", seed, 7) : 0);
    NOTE(old_style(seed, 2.5));
    double (*functions[])(double) = {floor, fabs, rint};
    NOTE_REAL(functions[seed % 3](seed * -0.75));
}
