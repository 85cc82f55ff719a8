/* Prints messages with the line of source that they are about. A message that was already given
 * for the same place is dropped with its notes, so a stage may visit code more than once. */
#include "base/diagnostic.h"

#include "base/arena.h"
#include "base/table.h"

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

static int error_count;

static const char *styled(const char *style, const char *text)
{
    if (!isatty(STDERR_FILENO) || getenv("NO_COLOR"))
        return text;
    return arena_format("%s%s\033[0m", style, text);
}

static void print(Severity severity, Location at, const char *message)
{
    const char *place =
        at.file ? arena_format("%s:%d:%d:", at.file, at.line, at.column) : "ompicc:";
    const char *label = arena_format("%s:", severities[severity].name);
    fprintf(stderr, "%s %s %s\n", styled("\033[1m", place),
            styled(severities[severity].colour, label), message);
}

static void report(Severity severity, Location at, const char *format, va_list arguments)
{
    static Table given;
    static bool is_repeat;
    const char *message = arena_vformat(format, arguments);
    if (severity != SEVERITY_NOTE) {
        const char *key = intern(
            arena_format("%s:%d:%d:%s", at.file ? at.file : "", at.line, at.column, message));
        is_repeat = table_get(&given, key) != NULL;
        table_put(&given, key, key);
    }
    error_count += severity == SEVERITY_ERROR;
    if (!is_repeat)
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
    return error_count;
}
