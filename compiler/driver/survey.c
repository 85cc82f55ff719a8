/* Looks at a file line by line, for two decisions: whether C needs translating at all, and whether
 * there is a construct that would silently run on the host. */
#include "driver/survey.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/diagnostic.h"
#include "base/list.h"
#include "base/table.h"
#include "check/expression.h"
#include "driver/words.h"

enum { DECIMAL = 10 };

/* What gcc 12 and clang carry out by themselves. Anything else, even a misspelling, is ours. */
static const char *const host_directives[] = {
    "atomic",       "barrier",  "cancel",     "cancellation", "critical",      "declare reduction",
    "declare simd", "depobj",   "distribute", "flush",        "for",           "loop",
    "masked",       "master",   "ordered",    "parallel",     "scan",          "scope",
    "section",      "sections", "simd",       "single",       "task",          "taskgroup",
    "taskloop",     "taskwait", "taskyield",  "teams",        "threadprivate",
};

typedef struct {
    const char *text, *end, *next;
    Location at;
    bool is_in_system_header;
} Line;

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* Follows a marker such as `# 12 "file.h" 1 3`, and returns whether the line is one. */
static bool follow_marker(Line *line)
{
    if (!starts_with_numbered(line->text, "# "))
        return false;
    char *rest = NULL;
    line->at.line = (int)strtol(line->text + 2, &rest, DECIMAL) - 1;
    const char *opening = memchr(rest, '"', line->end - rest);
    const char *closing = memrchr(rest, '"', line->end - rest);
    if (opening != closing) {
        line->at.file = intern(string_contents((Span){opening, closing + 1}));
        line->is_in_system_header = memchr(closing, '3', line->end - closing) != NULL;
    }
    return true;
}

/* Steps to the next line that is no marker. Returns false at the end. */
static bool advance(Line *line)
{
    do {
        if (!*line->next)
            return false;
        line->text = line->next;
        line->end = strchrnul(line->text, '\n');
        line->next = *line->end ? line->end + 1 : line->end;
        line->at.line++;
    } while (follow_marker(line));
    return true;
}

#define FOR_EACH_LINE(line, file, text)                                                            \
    for (Line line = {.next = (text), .at = {intern(file), 0, 1}}; advance(&(line));)

/* Returns what follows `words` at the start of `text`, or NULL. A space matches any blanks. */
static const char *after_words(const char *text, const char *words)
{
    if (!text)
        return NULL;
    for (text = skip_blanks(text); *words; words++) {
        if (*words == ' ')
            text = skip_blanks(text);
        else if (tolower((unsigned char)*text) == *words)
            text++;
        else
            return NULL;
    }
    return isalnum((unsigned char)*text) || *text == '_' ? NULL : text;
}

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

static bool check_lines(const char *file, const char *text,
                        const char *(*directive_of)(const char *))
{
    bool is_clean = true;
    FOR_EACH_LINE (line, file, text) {
        if (after_words(directive_of(line.text), "target")) {
            error_at(line.at, "ompicc offloads C only; move this 'target' construct to a C file");
            is_clean = false;
        }
    }
    return is_clean;
}

bool survey_check_c_family(const char *file, const char *preprocessed_text)
{
    return check_lines(file, preprocessed_text, after_pragma_omp) &&
           survey_check_attributes(file, preprocessed_text);
}

/* In fixed form, `c` and `*` in the first column start a comment as `!` does. */
static const char *after_sentinel(const char *line)
{
    const char *start = skip_blanks(line);
    bool is_comment = *start == '!' || (*line && strchr("cC*", *line));
    return is_comment ? after_words(start + 1, "$omp") : NULL;
}

bool survey_check_fortran(const char *file, const char *text)
{
    return check_lines(file, text, after_sentinel);
}
