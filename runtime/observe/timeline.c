/* Events are written as they come, each over the bracket that closed the array. So memory stays
 * flat, and a program that fails still leaves a whole timeline. */
#include "observe/timeline.h"

#include "base/settings.h"
#include "base/support.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const kind_names[PROFILE_KIND_COUNT] = {
    [PROFILE_KERNEL] = "kernel",
    [PROFILE_SEND] = "to device",
    [PROFILE_RECEIVE] = "to host",
    [PROFILE_BUILD] = "build",
};

/* Not a stream, whose buffer and position the exit of a forked child would disturb. */
static int file = -1;
static off_t closing_bracket;
static char *path;
static int rank;

static void give_up(void)
{
    report_warning(NULL, "cannot write the timeline to %s: %s", path, strerror(errno));
    if (file >= 0)
        close(file);
    file = -1;
}

/* `text` ends in the closing bracket and a newline. It is freed. */
static void append(char *text)
{
    ssize_t length = (ssize_t)strlen(text);
    errno = ENOSPC;
    if (pwrite(file, text, (size_t)length, closing_bracket) != length)
        give_up();
    closing_bracket += length - (off_t)strlen("]\n");
    free(text);
}

void timeline_open(void)
{
    if (path)
        return;
    const char *name = settings()->timeline, *extension = strrchr(name, '.');
    rank = settings_rank();
    path = rank < 0 ? allocate_text("%s", name)
                    : allocate_text("%.*s.%d%s", (int)(extension - name), name, rank, extension);
    rank = rank < 0 ? 0 : rank;
    file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);
    if (file < 0)
        give_up();
    else
        append(allocate_text("[{\"name\":\"process_name\",\"ph\":\"M\",\"pid\":%d,\"args\":{"
                             "\"name\":\"rank %d\"}}]\n",
                             rank, rank));
}

/* The length of the UTF-8 sequence of several bytes at `text`, or 0 if there is none. */
static int sequence_length(const unsigned char *text)
{
    static const unsigned least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    int length = *text < 0xc0 ? 0 : *text < 0xe0 ? 2 : *text < 0xf0 ? 3 : *text < 0xf8 ? 4 : 0;
    unsigned code = *text & 0x7fU >> length;
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool is_surrogate = code >= 0xd800 && code < 0xe000;
    return code < least[length] || code > 0x10ffff || is_surrogate ? 0 : length;
}

/* A byte that is not UTF-8 is taken as Latin-1. */
static char *escaped(const char *string)
{
    char *result = allocate_zeroed(strlen(string) * strlen("\\u0000") + 1), *end = result;
    for (const unsigned char *text = (const unsigned char *)string; *text;) {
        int length = sequence_length(text);
        if (length)
            end = mempcpy(end, text, (size_t)length);
        else if (*text < ' ' || *text > '~' || *text == '"' || *text == '\\')
            end += sprintf(end, "\\u%04x", *text);
        else
            *end++ = (char)*text;
        text += length ? length : 1;
    }
    return result;
}

void timeline_add(const ProfileEvent *event, const char *place)
{
    timeline_open();
    if (file < 0)
        return;
    char *name = escaped(place);
    /* Microseconds, without a floating-point format, which the user's locale would change. */
    append(allocate_text(
        ",\n{\"name\":\"%s "
        "%s\",\"cat\":\"%s\",\"ph\":\"X\",\"ts\":%lu.%03lu,\"dur\":%lu.%03lu,\"pid\":%d,"
        "\"tid\":%d,\"args\":{\"device\":%d,\"bytes\":%zu}}]\n",
        kind_names[event->kind], name, kind_names[event->kind], event->start / 1000,
        event->start % 1000, event->duration / 1000, event->duration % 1000, rank, (int)gettid(),
        event->device, event->bytes));
    free(name);
}
