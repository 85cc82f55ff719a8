// snprintf on the device writes what the host's writes, and printf returns its length.
// flags: -Wno-format
#include "parts/against_host.h"
#include <float.h>
#include <limits.h>

static void note_text(Notes *notes, int line, const char *text, int length)
{
    unsigned long hash = length;
    for (; *text; text++)
        hash = hash * 131 + *text;
    note(notes, line, hash, length, 0);
}

#define TRY(...) note_text(notes, __LINE__, text, snprintf(text, sizeof text, __VA_ARGS__))

static void exercise(int seed, Notes *notes)
{
    static const double reals[SEEDS] = {0,    -0.0,   0.5,     2.5,          9.9999995, -1e-5,
                                        1e23, 123456, DBL_MAX, DBL_TRUE_MIN, -INFINITY, 0.1};
    static const char *const real_formats[] = {"%f",    "%.0f", "%#.0f",   "%+012.3f", "%-12.1F|",
                                               "%.30f", "%e",   "%.0E",    "% 015.4e", "%.20e",
                                               "%g",    "%#g",  "%.1g",    "%.17G",    "%010.0g",
                                               "%a",    "%.0a", "%020.3A", "%.15a"};
    static const char *const integer_formats[] = {"%ld", "%+8ld", "%-8d|",  "%08d", "%8.5d", "%.0d",
                                                  "% d", "%#lx",  "%#010X", "%#o",  "%#.0o", "%hhd",
                                                  "%hu", "%zu",   "%p",     "%20p"};
    char text[100];
    for (unsigned i = 0; i < sizeof real_formats / sizeof *real_formats; i++) {
        TRY(real_formats[i], reals[seed]);
        TRY(real_formats[i], (seed - 5) * 1234.5678 / 7);
    }
    for (unsigned i = 0; i < sizeof integer_formats / sizeof *integer_formats; i++)
        TRY(integer_formats[i], seed == 1 ? LONG_MIN : (seed - 4) * 987654L * seed);
    TRY("%*s|%-*s|%.*s|%3c|%%|%5%", seed - 3, "ab", seed, "cd", seed - 2, "efghij", 'A' + seed);
    TRY("%2$s %1$*3$d %2$s", seed, "twice", 4);
    TRY("%ls%lc", L"wide", 'x');
    int count = 0;
    TRY("%d%n", seed * 1000, &count);
    NOTE(count);
    NOTE(snprintf(NULL, 0, "%d", seed) + sprintf(text, "%s", "four") + printf("%.0s", text));
}
