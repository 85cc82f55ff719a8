/* Events are written as they come, each over the bracket that closed the array. So memory stays
 * flat, and a program that fails still leaves a whole timeline. */
#include "observe/timeline.h"

#include "base/settings.h"
#include "base/support.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const kind_names[PROFILE_KIND_COUNT] = {
    [PROFILE_KERNEL] = "kernel",
    [PROFILE_SEND] = "to device",
    [PROFILE_RECEIVE] = "to host",
    [PROFILE_BUILD] = "build",
};

static FILE *file;
static char *path;
static int rank;

static void give_up(void)
{
    report_warning(NULL, "cannot write the timeline to %s: %s", path, strerror(errno));
    if (file)
        fclose(file);
    file = NULL;
}

static void end_array(void)
{
    static const char end[] = "]\n";
    if (fputs(end, file) < 0 || fflush(file) != 0 || fseek(file, -(long)strlen(end), SEEK_CUR) != 0)
        give_up();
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
    file = fopen(path, "we");
    if (!file) {
        give_up();
        return;
    }
    fprintf(file,
            "[{\"name\":\"process_name\",\"ph\":\"M\",\"pid\":%d,\"args\":{\"name\":\"rank %d\"}}",
            rank, rank);
    end_array();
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
static void write_escaped(const char *string)
{
    for (const unsigned char *text = (const unsigned char *)string; *text;) {
        int length = sequence_length(text);
        if (length)
            fwrite(text, 1, (size_t)length, file);
        else if (*text < ' ' || *text > '~' || *text == '"' || *text == '\\')
            fprintf(file, "\\u%04x", *text);
        else
            fputc(*text, file);
        text += length ? length : 1;
    }
}

void timeline_add(const ProfileEvent *event, const char *place)
{
    timeline_open();
    if (!file)
        return;
    fprintf(file, ",\n{\"name\":\"%s ", kind_names[event->kind]);
    write_escaped(place);
    /* Microseconds, without a floating-point format, which the user's locale would change. */
    fprintf(file,
            "\",\"cat\":\"%s\",\"ph\":\"X\",\"ts\":%lu.%03lu,\"dur\":%lu.%03lu,\"pid\":%d,"
            "\"tid\":%d,\"args\":{\"device\":%d,\"bytes\":%zu}}",
            kind_names[event->kind], event->start / 1000, event->start % 1000,
            event->duration / 1000, event->duration % 1000, rank, (int)gettid(), event->device,
            event->bytes);
    end_array();
}
