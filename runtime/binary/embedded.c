/* Most binaries lie beside their kernel in its image. A kernel that calls other files has no source
 * until all of them are known, so its binaries arrive from the link, and are found by that source.
 */
#include "binary/embedded.h"

#include "base/support.h"
#include "binary/cache.h"
#include "ompicc/tools.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { DECIMAL = 10 };

typedef struct Added {
    CacheKey key;
    struct ompicc_binary binary;
    struct Added *next;
} Added;

static _Atomic(Added *) added_binaries;

static CacheKey key_of(const char *source, unsigned image_flags)
{
    image_flags &= OMPICC_NO_CONTRACTION | OMPICC_FAST_MATH | OMPICC_DEBUG | OMPICC_DEVICE_DEBUG;
    CacheKey key = cache_key("embedded");
    cache_key_add(&key, &image_flags, sizeof image_flags);
    cache_key_add_text(&key, source);
    return key;
}

/* All is copied, because the caller may be a library that is closed again. */
EXPORT void ompicc_add_binary(const char *source, unsigned image_flags, const char *architecture,
                              unsigned variant, const void *bytes, unsigned long size)
{
    Added *added = allocate_zeroed(sizeof *added);
    added->key = key_of(source, image_flags);
    added->binary = (struct ompicc_binary){.architecture = allocate_text("%s", architecture),
                                           .variant = variant,
                                           .size = size,
                                           .bytes = memcpy(allocate_zeroed(size), bytes, size)};
    while (!atomic_compare_exchange_weak(&added_binaries, &added->next, added))
        continue;
}

EXPORT void ompicc_is_needed_to_link_this_or_else_the_options_from_ompiconf_libs(void)
{
}

/* "sm_86" is 86. */
static long number_of(const char *architecture)
{
    return strtol(architecture + strlen("sm_"), NULL, DECIMAL);
}

/* A binary runs on the later GPUs of its generation too, unless its name ends in `a`. */
static bool runs_on(const char *built_for, const char *architecture)
{
    long built = number_of(built_for), present = number_of(architecture);
    return strchr(built_for, 'a') ? built == present
                                  : built <= present && built / DECIMAL == present / DECIMAL;
}

static const struct ompicc_binary *better_of(const struct ompicc_binary *best,
                                             const struct ompicc_binary *other, unsigned variant,
                                             const char *architecture)
{
    if (other->variant != variant || !runs_on(other->architecture, architecture))
        return best;
    return best && number_of(best->architecture) >= number_of(other->architecture) ? best : other;
}

const struct ompicc_binary *embedded_find(const struct ompicc_code *code, const Build *build,
                                          const char *architecture)
{
    if (!architecture)
        return NULL;
    const struct ompicc_binary *best = NULL;
    for (unsigned i = 0; i < code->binary_count; i++)
        best = better_of(best, &code->binaries[i], build->variant, architecture);
    if (best || !added_binaries)
        return best;
    CacheKey key = key_of(build->source, build->image_flags);
    for (const Added *added = added_binaries; added; added = added->next) {
        if (added->key.low == key.low && added->key.high == key.high)
            best = better_of(best, &added->binary, build->variant, architecture);
    }
    return best;
}
