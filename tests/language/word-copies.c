// memcpy and memset move words where the types allow it, and bytes where they do not.
#include "parts/against_host.h"
#include <stdint.h>

struct __attribute__((packed)) loose {
    char tag;
    double values[2];
};

static unsigned long hash(const void *object, size_t size)
{
    unsigned long value = 0;
    for (size_t i = 0; i < size; i++)
        value = value * 131 + ((const unsigned char *)object)[i];
    return value;
}

static void exercise(int seed, Notes *notes)
{
    double wide[4] = {1, 2, 3, 4}, other[4] = {seed, -0.1, 1e9, 7};
    float narrow[5] = {0.3f, seed, 5, 6, 7};
    memcpy(wide, other, 2 * seed + 3);
    NOTE(hash(wide, sizeof wide));
    memcpy(wide + 1, narrow + 1, seed);
    NOTE_REAL(wide[1]);
    memset(other, 0x80 + seed, 2 * seed + 1);
    memset(&narrow[1], -1, seed);
    NOTE(hash(other, sizeof other) + hash(narrow, sizeof narrow));

    struct loose loose = {0};
    memcpy(loose.values, wide, sizeof loose.values);
    NOTE(hash(&loose, sizeof loose));
    uint32_t word;
    const uint32_t *anywhere = (const uint32_t *)((char *)other + seed);
    memcpy(&word, anywhere, sizeof word);
    NOTE(word);
}
