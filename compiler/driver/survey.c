/* Looks at a file line by line, for two decisions: whether C needs translating at all, and whether
 * there is a construct that would silently run on the host. */
#include "driver/survey.h"

#include <string.h>

#include "base/diagnostic.h"
#include "base/list.h"
#include "driver/lines.h"
#include "driver/words.h"

/* What gcc 12 and clang carry out by themselves. Anything else, even a misspelling, is ours. */
static const char *const host_directives[] = {
    "atomic",       "barrier",  "cancel",     "cancellation", "critical",      "declare reduction",
    "declare simd", "depobj",   "distribute", "flush",        "for",           "loop",
    "masked",       "master",   "ordered",    "parallel",     "scan",          "scope",
    "section",      "sections", "simd",       "single",       "task",          "taskgroup",
    "taskloop",     "taskwait", "taskyield",  "teams",        "threadprivate",
};

static const char *after_pragma_omp(const char *line)
{
    return after_words(line, "# pragma omp");
}

static bool is_host_directive(const char *directive)
{
    for (size_t i = 0; i < COUNT_OF(host_directives); i++) {
        if (after_words(directive, host_directives[i]))
            return true;
    }
    return false;
}

bool survey_needs_translation(const char *text)
{
    FOR_EACH_LINE (line, "", text) {
        const char *directive = after_pragma_omp(line.text);
        /* The host compiler's own headers, such as clang's omp.h, have variants that it knows. */
        bool is_own_variant =
            line.is_in_system_header && (after_words(directive, "begin declare variant") ||
                                         after_words(directive, "end declare variant"));
        if (directive && !is_own_variant && !is_host_directive(directive))
            return true;
    }
    return false;
}

/* It takes the modifier in `linear(x: step(2))` for a call. */
bool survey_misleads_host(const char *text)
{
    FOR_EACH_LINE (line, "", text) {
        if (!after_pragma_omp(line.text))
            continue;
        for (const char *at = line.text; at < line.end; at++) {
            const char *rest = strchr(":,", *at) ? after_words(at + 1, "step") : NULL;
            if (rest && *skip_blanks(rest) == '(')
                return true;
        }
    }
    return false;
}

void survey_warn_of_near_misses(const char *file, const char *text)
{
    FOR_EACH_LINE (line, file, text) {
        const char *word = after_words(line.text, "# pragma");
        if (!word)
            continue;
        word = skip_blanks(word);
        size_t length = strspn(word, "openmOPENM_");
        bool is_omp = length == strlen("omp") && starts_with(word, "omp");
        if (!is_omp && after_words(word + length, "target"))
            warning_at(line.at, "this is not an OpenMP directive, so its code runs on the host; "
                                "write '#pragma omp target'");
    }
}

bool survey_check_attributes(const char *file, const char *text)
{
    FOR_EACH_LINE (line, file, text) {
        const char *rest = after_words(line.text, "[[ omp");
        if (rest && memmem(rest, line.end - rest, "target", strlen("target"))) {
            error_at(line.at,
                     "directives in attributes are not offloaded; write '#pragma omp target'");
            return false;
        }
    }
    return true;
}

bool survey_refuse_targets(const char *file, const char *preprocessed_text, const char *message)
{
    bool is_clean = true;
    FOR_EACH_LINE (line, file, preprocessed_text) {
        if (after_words(after_pragma_omp(line.text), "target")) {
            error_at(line.at, "%s", message);
            is_clean = false;
        }
    }
    return is_clean && survey_check_attributes(file, preprocessed_text);
}
