/* Some of the host compiler's options hold for the device too. As there, of two that contradict
 * each other the last one wins. */
#include "driver/meaning.h"

#include <stdlib.h>
#include <string.h>

enum { DECIMAL = 10 };

/* Returns the last of `words` that starts with one of `prefixes`, or "". */
static const char *last_of(Words words, const char *prefixes)
{
    Words wanted = words_split(prefixes, " ");
    const char *last = "";
    FOR_EACH (word, words) {
        FOR_EACH (prefix, wanted) {
            if (starts_with(*word, *prefix))
                last = *word;
        }
    }
    return last;
}

static bool is_one_of(const char *word, const char *choices)
{
    return words_contain(words_split(choices, " "), word);
}

static bool wants_debugging(const Options *options)
{
    const char *level = last_of(options->code, "-g");
    return *level && !is_one_of(level, "-g0 -ggdb0");
}

static bool wants_fast_math(const Options *options)
{
    const char *choice = last_of(options->code, "-ffast-math -fno-fast-math");
    return *choice ? is_one_of(choice, "-ffast-math")
                   : is_one_of(last_of(options->code, "-O"), "-Ofast");
}

unsigned meaning_image_flags(const Options *options)
{
    unsigned flags = 0;
    if (is_one_of(last_of(options->code, "-ffp-contract="), "-ffp-contract=off"))
        flags |= OMPICC_NO_CONTRACTION;
    if (wants_fast_math(options))
        flags |= OMPICC_FAST_MATH;
    if (wants_debugging(options))
        flags |= OMPICC_DEBUG;
    return flags;
}

LayoutOptions meaning_layout(const Options *options)
{
    Words given = options->language;
    const char *packing = last_of(given, "-fpack-struct");
    const char *bytes = strchr(packing, '=');
    return (LayoutOptions){
        .char_is_unsigned =
            is_one_of(last_of(given, "-fsigned-char -funsigned-char"), "-funsigned-char"),
        .short_enums = is_one_of(last_of(given, "-fshort-enums -fno-short-enums"), "-fshort-enums"),
        .pack_struct = bytes ? (int)strtol(bytes + 1, NULL, DECIMAL) : *packing != '\0',
    };
}

LowerOptions meaning_lowering(const Options *options)
{
    const char *choice =
        last_of(options->code, "-fwrapv -fno-wrapv -fstrict-overflow -fno-strict-overflow");
    return (LowerOptions){.signed_overflow_wraps =
                              is_one_of(choice, "-fwrapv -fno-strict-overflow")};
}

/* A device's compiler always optimises, and so does this, unless someone wants to step through the
 * code. */
const char *meaning_kernel_optimisation(const Options *options)
{
    const char *level = last_of(options->code, "-O");
    if (wants_debugging(options) && (!*level || is_one_of(level, "-O0 -Og")))
        return *level ? level : "-O0";
    return is_one_of(level, "-Ofast") ? level : "-O3";
}
