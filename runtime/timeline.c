/* Events are written as they come, as an array, which viewers accept even without its end. So
 * memory stays flat, and a program that fails still leaves its timeline. */
#include "timeline.h"

#include "settings.h"
#include "support.h"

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

static void warn_of_failure(void)
{
    report_warning(NULL, "cannot write the timeline to %s: %s", path, strerror(errno));
}

static void open_file(void)
{
    const char *name = settings()->timeline;
    int stem = (int)(strrchr(name, '.') - name);
    rank = settings_rank();
    path = rank < 0 ? allocate_text("%s", name) : allocate_text("%.*s.%d.json", stem, name, rank);
    rank = rank < 0 ? 0 : rank;
    file = fopen(path, "we");
    if (!file) {
        warn_of_failure();
        return;
    }
    fprintf(file,
            "[{\"name\":\"process_name\",\"ph\":\"M\",\"pid\":%d,\"args\":{\"name\":\"rank %d\"}}",
            rank, rank);
}

/* The length of the UTF-8 sequence of several bytes at `text`, or 0 if there is none. */
static int sequence_length(const unsigned char *text)
{
    int length = *text < 0xc2 ? 0 : *text < 0xe0 ? 2 : *text < 0xf0 ? 3 : *text < 0xf5 ? 4 : 0;
    for (int i = 1; i < length; i++)
        if ((text[i] & 0xc0) != 0x80)
            return 0;
    return length;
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
    if (!path)
        open_file();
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
    fflush(file);
}

void timeline_close(void)
{
    if (!file)
        return;
    bool has_failed = fputs("]\n", file) < 0 || ferror(file);
    if (fclose(file) != 0 || has_failed)
        warn_of_failure();
    file = NULL;
}
