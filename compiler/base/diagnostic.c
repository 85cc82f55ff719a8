/* Prints messages with the line of source that they are about. A message that was already given
 * for the same place is dropped with its notes, so a stage may visit code more than once. */
#include "base/diagnostic.h"

#include "base/arena.h"
#include "base/source_file.h"
#include "base/table.h"
#include "base/text.h"
#include "base/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE, SEVERITY_REMARK } Severity;

static const struct {
    const char *name, *colour;
} severities[] = {
    [SEVERITY_ERROR] = {"error", "\033[1;31m"},
    [SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [SEVERITY_NOTE] = {"note", "\033[1;36m"},
    [SEVERITY_REMARK] = {"remark", "\033[1;34m"},
};

enum { EXCERPT_REACH = 120, MAX_ERRORS_SHOWN = 50 };

static struct Log {
    Table given;
    int errors, distinct_errors;
    bool is_repeat; /* The last message that was not a note. */
} so_far;

static const char *styled(const char *style, const char *text)
{
    if (!isatty(STDERR_FILENO) || getenv("NO_COLOR"))
        return text;
    return arena_format("%s%s\033[0m", style, text);
}

/* A terminal would act on these. */
static bool is_control(uint32_t code)
{
    return (code < ' ' && code != '\t') || (code >= 0x7F && code < 0xA0);
}

/* Of a long line only the part around the column is shown. */
static void print_excerpt(Location at)
{
    const char *line = at.file ? source_file_line(at.file, at.line) : NULL;
    size_t length = line ? strcspn(line, "\r\n") : 0;
    if (!line || at.column < 1 || (size_t)at.column > length + 1)
        return;
    const char *caret = line + at.column - 1, *end = line + length;
    const char *start = caret - line > EXCERPT_REACH ? caret - EXCERPT_REACH : line;
    if (end - caret > EXCERPT_REACH)
        end = caret + EXCERPT_REACH;

    Text shown, indent;
    FILE *text = text_open(&shown), *blanks = text_open(&indent);
    for (const char *next = start; next < end;) {
        if (next < caret)
            fputc(*next == '\t' ? '\t' : ' ', blanks);
        uint32_t code = utf8_read(&next, end);
        utf8_write(text, is_control(code) ? ' ' : code);
    }
    int margin = fprintf(stderr, "%5d |", at.line);
    fprintf(stderr, " %s\n%*s %s%s\n", text_close(&shown), margin, "|", text_close(&indent),
            styled("\033[1;32m", "^"));
}

static void print(Severity severity, Location at, const char *message)
{
    const char *place =
        at.file ? arena_format("%s:%d:%d:", at.file, at.line, at.column) : "ompicc:";
    const char *label = arena_format("%s:", severities[severity].name);
    fprintf(stderr, "%s %s %s\n", styled("\033[1m", place),
            styled(severities[severity].colour, label), message);
    if (severity != SEVERITY_REMARK)
        print_excerpt(at);
}

static bool is_new(Location at, const char *message)
{
    const char *key =
        intern(arena_format("%s:%d:%d:%s", at.file ? at.file : "", at.line, at.column, message));
    bool is_repeat = table_get(&so_far.given, key) != NULL;
    table_put(&so_far.given, key, key);
    return !is_repeat;
}

static void report(Severity severity, Location at, const char *format, va_list arguments)
{
    const char *message = arena_vformat(format, arguments);
    so_far.errors += severity == SEVERITY_ERROR;
    if (severity != SEVERITY_NOTE)
        so_far.is_repeat = !is_new(at, message);
    if (so_far.is_repeat)
        return;
    if (severity == SEVERITY_ERROR && so_far.distinct_errors++ == MAX_ERRORS_SHOWN)
        print(SEVERITY_NOTE, (Location){0}, "further errors are not shown");
    if (so_far.distinct_errors <= MAX_ERRORS_SHOWN)
        print(severity, at, message);
}

#define DEFINE_REPORTER(name, severity)                                                            \
    void name(Location at, const char *format, ...)                                                \
    {                                                                                              \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        report(severity, at, format, arguments);                                                   \
        va_end(arguments);                                                                         \
    }

DEFINE_REPORTER(error_at, SEVERITY_ERROR)
DEFINE_REPORTER(warning_at, SEVERITY_WARNING)
DEFINE_REPORTER(note_at, SEVERITY_NOTE)
DEFINE_REPORTER(remark_at, SEVERITY_REMARK)

int diagnostic_error_count(void)
{
    return so_far.errors;
}

void diagnostic_reset(void)
{
    so_far = (struct Log){0};
}
