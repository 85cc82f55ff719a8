/* Some of the host compiler's options hold for the device too. As there, of two that contradict
 * each other the last one wins. */
#include "driver/meaning.h"

#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "driver/lines.h"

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

/* A vendor's fast math is all or nothing, so it goes if any part of it is taken back. */
static bool wants_fast_math(const Options *options)
{
    const char *choice =
        last_of(options->code, "-ffast-math -fno-fast-math -fno-finite-math-only -fsigned-zeros "
                               "-fno-associative-math -fno-reciprocal-math -frounding-math "
                               "-fno-unsafe-math-optimizations -fno-approx-func -fhonor- "
                               "-ffp-model=precise -ffp-model=strict");
    return *choice ? is_one_of(choice, "-ffast-math")
                   : is_one_of(last_of(options->code, "-O"), "-Ofast");
}

/* For a pair of options, -fNAME and -fno-NAME. */
static bool is_switched_on(Words given, const char *name)
{
    const char *last = last_of(given, arena_format("-f%s -fno-%s", name, name));
    return *last && !starts_with(last, "-fno-");
}

const char *meaning_lost_on_devices(const Options *options)
{
    const char *charset = last_of(options->language, "-fexec-charset=");
    if (*charset && !strcasestr(charset, "=utf-8") && !strcasestr(charset, "=utf8"))
        return charset;
    const char *other = last_of(options->language, "-fwide-exec-charset= -fsso-struct=big");
    if (*other)
        return other;
    const char *sign = last_of(options->language, "-fsigned-bitfields -fno-unsigned-bitfields "
                                                  "-funsigned-bitfields -fno-signed-bitfields");
    return is_one_of(sign, "-funsigned-bitfields -fno-signed-bitfields") ? sign : NULL;
}

/* The value of one of the compiler's own macros, or 0. */
static long predefined(const char *preprocessed, const char *name)
{
    const char *start = arena_format("\n#define %s ", name), *line = strstr(preprocessed, start);
    return line ? strtol(line + strlen(start), NULL, DECIMAL) : 0;
}

/* Whether the host compiler makes one instruction of `a * b + c`, unless -ffp-contract forbids it.
 * Of the 64-bit hosts, only x86 may lack that instruction. */
static bool host_fuses(const Options *options, const char *preprocessed)
{
    enum { FIRST_GCC_WITH_CONTRACT_ON = 14 };
    if (predefined(preprocessed, "__x86_64__") && !predefined(preprocessed, "__FMA__") &&
        !predefined(preprocessed, "__FP_FAST_FMA"))
        return false;
    const char *choice = last_of(options->code, "-ffp-contract= -ffp-model=");
    if (predefined(preprocessed, "__clang__"))
        return !is_one_of(choice, "-ffp-model=strict");
    long gcc = predefined(preprocessed, "__GNUC__");
    if (is_one_of(choice, "-ffp-contract=on"))
        return gcc >= FIRST_GCC_WITH_CONTRACT_ON;
    bool optimises = gcc && predefined(preprocessed, "__OPTIMIZE__") &&
                     !is_one_of(last_of(options->code, "-O"), "-O -O1 -Og");
    return optimises && (*choice || !predefined(preprocessed, "__STRICT_ANSI__"));
}

/* The IR has no `may_alias` types, so one of the user's makes all of the file's types such. */
static bool lets_types_alias(const Options *options, const char *preprocessed)
{
    static const char word[] = "may_alias";
    if (strstr(preprocessed, word))
        FOR_EACH_LINE (line, "", preprocessed)
            if (!line.is_in_system_header &&
                memmem(line.text, (size_t)(line.end - line.text), word, strlen(word)))
                return true;
    return is_one_of(last_of(options->code, "-fstrict-aliasing -fno-strict-aliasing"),
                     "-fno-strict-aliasing");
}

unsigned meaning_image_flags(const Options *options, const char *preprocessed)
{
    unsigned flags = 0;
    if (is_one_of(last_of(options->code, "-ffp-contract="), "-ffp-contract=off"))
        flags |= OMPICC_NO_CONTRACTION;
    if (!wants_fast_math(options) && !host_fuses(options, preprocessed))
        flags |= OMPICC_NO_CONTRACTION_ON_CPUS;
    if (wants_fast_math(options))
        flags |= OMPICC_FAST_MATH;
    if (lets_types_alias(options, preprocessed))
        flags |= OMPICC_NO_STRICT_ALIASING;
    if (wants_debugging(options))
        flags |= OMPICC_DEBUG;
    if (options->device_debug)
        flags |= OMPICC_DEBUG | OMPICC_DEVICE_DEBUG;
    return flags;
}

LayoutOptions meaning_layout(const Options *options)
{
    Words given = options->language;
    const char *packing = last_of(given, "-fpack-struct");
    const char *bytes = strchr(packing, '=');
    return (LayoutOptions){
        .char_is_unsigned = is_one_of(
            last_of(given, "-fsigned-char -funsigned-char -fno-signed-char -fno-unsigned-char"),
            "-funsigned-char -fno-signed-char"),
        .short_enums = is_switched_on(given, "short-enums"),
        .short_wchar = is_switched_on(given, "short-wchar"),
        .single_precision_constants = is_switched_on(given, "single-precision-constant"),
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

/* Code for a fixed address could not take the address of another library's protected function. */
const char *meaning_kernel_position(const Options *options)
{
    const char *choice = last_of(options->code, "-fPIC -fpic -fPIE -fpie -fno-PI -fno-pi");
    return is_one_of(choice, "-fPIC -fpic") ? choice : "-fPIE";
}

/* A device's compiler always optimises, and so does this, unless someone wants to step through the
 * code. */
const char *meaning_kernel_optimisation(const Options *options)
{
    const char *level = last_of(options->code, "-O");
    if (wants_debugging(options) && (!*level || is_one_of(level, "-O0 -Og")))
        return *level ? level : "-O0";
    return "-O3";
}
