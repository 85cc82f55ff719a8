// The rest of string.h, ctype.h through libc's macros, and stdlib.h's reading and sorting.
// flags: -D_FORTIFY_SOURCE=2
#define _GNU_SOURCE
#include "parts/against_host.h"
#include <ctype.h>
#include <inttypes.h>
#include <strings.h>
#include <wchar.h>

static long hash(const char *text)
{
    unsigned long value = 0;
    for (; text && *text; text++)
        value = value * 131 + *text;
    return value;
}

static int by_size(const void *left, const void *right)
{
    return *(const short *)left - *(const short *)right;
}

static void exercise(int seed, Notes *notes)
{
    unsigned long classes = 0;
    for (int c = seed - 1; c < 256; c += SEEDS) {
        classes = classes * 4099 + !isalpha(c) + 2 * !isdigit(c) + 4 * !isspace(c) +
                  8 * !ispunct(c) + 16 * !isxdigit(c) + 32 * !iscntrl(c) + 64 * !isprint(c) +
                  128 * !isgraph(c) + 256 * !isblank(c) + 512 * !isupper(c) + 1024 * !(islower)(c) +
                  2048 * !isalnum(c);
        classes ^= toupper(c) * 1000 + tolower(c);
    }
    NOTE(classes);

    static const char *const numbers[SEEDS] = {
        "0",     " -17x", "0x1F", "077", "+9223372036854775808", "-9223372036854775808",
        "\t12e", "0x",    "-",    "z9",  "99999999999999999999", "-1"};
    char *end, line[48] = "one, two;;Three four", *rest;
    NOTE(strtol(numbers[seed], &end, 0));
    NOTE(end - numbers[seed]);
    NOTE(strtoull(numbers[seed], NULL, seed % 2 ? 36 : 16));
    NOTE(atoi(numbers[seed % 4]) + atol(numbers[seed % 4]));

    NOTE(strspn(line + seed, "enot") * 100 + strcspn(line + seed, ";T"));
    NOTE(hash(strpbrk(line + seed, ",")) + hash(strstr(line, &"two"[seed % 4])));
    NOTE((strcasecmp(line + seed, "THREE FOUR") > 0) + 2 * !strncasecmp(line + seed, "tHr", 3));
    NOTE(stpcpy(strncat(line, "-abcdefghijklmnop", seed) + 25, "!") - line + strnlen(line, seed));
    char *copy = strdup(line);
    for (char *word = strtok_r(copy, ",; ", &rest); word; word = strtok_r(NULL, ",; ", &rest))
        NOTE(hash(word));
    free(copy);
    memmove(line, line + seed, 20);
    NOTE(hash(line));

    wchar_t wide[] = L"é\U0001F600";
    NOTE(wide[seed % 3] + u"x\xffff"[seed % 3] + sizeof wide);

    short values[9];
    for (int i = 0; i < 9; i++)
        values[i] = (i * 7 + seed) % 11;
    qsort(values, 9, sizeof *values, by_size);
    short key = 5, *found = bsearch(&key, values, 9, sizeof key, by_size);
    NOTE(values[0] + 20 * values[4] + 400 * values[8] + 8000 * (found ? found - values : -1));
    div_t parts = div(-seed * 5, 3);
    NOTE(parts.quot * 10 + parts.rem + lldiv(seed, -4).rem + imaxabs(-seed));
}
