#include "base/source_file.h"

#include "base/arena.h"
#include "base/list.h"
#include "base/table.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef LIST(const char *) Lines;

static const char byte_order_mark[] = "\xEF\xBB\xBF";

static Table paths_by_name;

void source_file_rename(const char *path, const char *name)
{
    table_put(&paths_by_name, name, path);
}

const char *source_file_path(const char *name)
{
    const char *path = table_get(&paths_by_name, name);
    return path ? path : name;
}

static Lines *read_lines(const char *file)
{
    Lines *lines = arena_alloc(sizeof *lines);
    struct stat status;
    FILE *in = stat(file, &status) == 0 && S_ISREG(status.st_mode) ? fopen(file, "rb") : NULL;
    if (!in)
        return lines;
    char *text = arena_alloc((size_t)status.st_size + 1);
    const char *end = text + fread(text, 1, (size_t)status.st_size, in);
    fclose(in);
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    /* The preprocessor takes a carriage return alone for the end of a line too. */
    for (char *next = text; next < end; next++) {
        if (next[0] == '\r' && next[1] != '\n')
            *next = '\n';
    }
    for (const char *line = text; line < end;) {
        LIST_PUSH(*lines, line);
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        line = newline ? newline + 1 : end;
    }
    return lines;
}

const char *source_file_line(const char *file, int line)
{
    static Table files;
    Lines *lines = table_get(&files, file);
    if (!lines) {
        lines = read_lines(source_file_path(file));
        table_put(&files, file, lines);
    }
    return line >= 1 && (size_t)line <= lines->count ? lines->items[line - 1] : NULL;
}
