/* Most binaries lie beside their kernel in its image. A kernel that calls other files has no source
 * until all of them are known, so its binaries arrive from the link. Each is found by its source.
 */
#include "binary/embedded.h"

#include "base/support.h"
#include "ompicc/tools.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { DECIMAL = 10 };

typedef struct Added {
    struct ompicc_binary binary;
    struct Added *next;
} Added;

static _Atomic(Added *) added_binaries;

/* All is copied, because the caller may be a library that is closed again. */
EXPORT void ompicc_add_binary(const char *architecture, unsigned long source, const void *bytes,
                              unsigned long size)
{
    Added *added = allocate_zeroed(sizeof *added);
    added->binary = (struct ompicc_binary){.architecture = allocate_text("%s", architecture),
                                           .source = source,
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
                                             const struct ompicc_binary *other, uint64_t source,
                                             const char *architecture)
{
    if (other->source != source || !runs_on(other->architecture, architecture))
        return best;
    return best && number_of(best->architecture) >= number_of(other->architecture) ? best : other;
}

const struct ompicc_binary *embedded_find(const struct ompicc_code *code, const Build *build,
                                          const char *architecture)
{
    if (!architecture)
        return NULL;
    const struct ompicc_binary *best = NULL;
    uint64_t source = build_source_hash(build);
    for (unsigned i = 0; i < code->binary_count; i++)
        best = better_of(best, &code->binaries[i], source, architecture);
    for (const Added *added = added_binaries; added; added = added->next)
        best = better_of(best, &added->binary, source, architecture);
    return best;
}
