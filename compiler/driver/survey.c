/* Looks at a file line by line, for two decisions: whether C needs translating at all, and whether
 * a language that is not translated has a construct that would silently run on the host. */
#include "driver/survey.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/diagnostic.h"
#include "base/list.h"
#include "base/table.h"

enum { DECIMAL = 10 };

/* What gcc 12 and clang carry out by themselves. Anything else, even a misspelling, is ours. */
static const char *const host_directives[] = {
    "atomic",       "barrier",  "cancel",     "cancellation", "critical",      "declare reduction",
    "declare simd", "depobj",   "distribute", "flush",        "for",           "loop",
    "masked",       "master",   "ordered",    "parallel",     "scan",          "scope",
    "section",      "sections", "simd",       "single",       "task",          "taskgroup",
    "taskloop",     "taskwait", "taskyield",  "teams",        "threadprivate",
};

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

static const char *next_line(const char *line)
{
    const char *end = strchrnul(line, '\n');
    return *end ? end + 1 : end;
}

/* Returns what follows `words` at the start of `text`, or NULL. A space matches any blanks. */
static const char *after_words(const char *text, const char *words)
{
    if (!text)
        return NULL;
    for (text = skip_blanks(text); *words; words++) {
        if (*words == ' ')
            text = skip_blanks(text);
        else if (tolower((unsigned char)*text++) != *words)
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

/* Follows a marker such as `# 12 "file.h" 1 3`, and returns whether `line` was one. */
static bool follow_line_marker(const char *line, Location *at, bool *in_system_header)
{
    if (line[0] != '#' || line[1] != ' ' || !isdigit((unsigned char)line[2]))
        return false;
    char *rest = NULL;
    at->line = (int)strtol(line + 2, &rest, DECIMAL);
    const char *end = strchrnul(rest, '\n');
    const char *opening = memchr(rest, '"', end - rest);
    const char *closing = memrchr(rest, '"', end - rest);
    if (opening != closing) {
        at->file = intern_span(opening + 1, closing - opening - 1);
        *in_system_header = memchr(closing, '3', end - closing) != NULL;
    }
    return true;
}

bool survey_needs_translation(const char *text)
{
    Location at = {0};
    bool in_system_header = false;
    for (const char *line = text; *line; line = next_line(line)) {
        const char *directive = after_pragma_omp(line);
        if (follow_line_marker(line, &at, &in_system_header) || !directive)
            continue;
        /* The host compiler's own headers, such as clang's omp.h, have variants that it knows. */
        bool is_own_variant =
            in_system_header && (after_words(directive, "begin declare variant") ||
                                 after_words(directive, "end declare variant"));
        if (!is_own_variant && !is_host_directive(directive))
            return true;
    }
    return false;
}

/* It takes the modifier in `linear(x: step(2))` for a call. */
bool survey_misleads_host(const char *text)
{
    for (const char *line = text; *line; line = next_line(line)) {
        if (!after_pragma_omp(line))
            continue;
        for (const char *at = line; *at && *at != '\n'; at++) {
            const char *rest = strchr(":,", *at) ? after_words(at + 1, "step") : NULL;
            if (rest && *skip_blanks(rest) == '(')
                return true;
        }
    }
    return false;
}

static bool check_lines(const char *file, const char *text,
                        const char *(*directive_of)(const char *))
{
    Location at = {intern(file), 1, 1};
    bool in_system_header = false;
    bool is_clean = true;
    for (const char *line = text; *line; line = next_line(line)) {
        if (follow_line_marker(line, &at, &in_system_header))
            continue;
        if (after_words(directive_of(line), "target")) {
            error_at(at, "ompicc offloads C only; move this 'target' construct to a C file");
            is_clean = false;
        }
        at.line++;
    }
    return is_clean;
}

bool survey_check_attributes(const char *file, const char *text)
{
    Location at = {intern(file), 1, 1};
    bool in_system_header = false;
    for (const char *line = text; *line; line = next_line(line)) {
        if (follow_line_marker(line, &at, &in_system_header))
            continue;
        const char *rest = after_words(line, "[[ omp");
        size_t length = rest ? strcspn(rest, "\n") : 0;
        if (rest && memmem(rest, length, "target", strlen("target"))) {
            error_at(at, "directives in attributes are not offloaded; write '#pragma omp target'");
            return false;
        }
        at.line++;
    }
    return true;
}

bool survey_check_c_family(const char *file, const char *preprocessed_text)
{
    return check_lines(file, preprocessed_text, after_pragma_omp);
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
