/* Uses the runtime's cache as a program does, without the cost of a vendor's compiler: it looks up
 * each of ENTRIES keys ROUNDS times, and stores what is missing. It fails if a look-up gives other
 * bytes than were stored, and prints the number of hits. */
#include "base/settings.h"
#include "binary/cache.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_SIZE = 20000 };

const Settings *settings(void)
{
    static Settings fixed = {.traces = true};
    fixed.cache_size = (size_t)atol(getenv("BOUND"));
    return &fixed;
}

int main(void)
{
    int entries = atoi(getenv("ENTRIES")), hits = 0;
    for (int step = 0; step < entries * atoi(getenv("ROUNDS")); step++) {
        int number = step % entries;
        OmpiccBinary right = {malloc(LEAST_SIZE + number), LEAST_SIZE + number}, found = {0};
        memset(right.bytes, number + 1, right.size);
        CacheKey key = cache_key("test");
        cache_key_add(&key, &number, sizeof number);
        if (!cache_load(key, &found))
            cache_store(key, &right);
        else if (found.size == right.size && !memcmp(found.bytes, right.bytes, right.size))
            hits++;
        else
            return 1;
        free(right.bytes);
        free(found.bytes);
    }
    fprintf(stderr, "%d hits\n", hits);
    return 0;
}
