#include "driver/prefix_map.h"

#include <string.h>

#include "base/arena.h"
#include "base/source_file.h"
#include "base/table.h"
#include "base/text.h"
#include "check/expression.h"

#define OPTION "-ffile-prefix-map="

bool prefix_map_is_option(const char *word)
{
    return starts_with(word, OPTION) && strchr(word + strlen(OPTION), '=');
}

/* As in gcc, the last map that fits holds. */
static const char *mapped_name(Words maps, const char *file)
{
    const char *mapped = file;
    FOR_EACH (map, maps) {
        const char *equals = strrchr(*map, '=');
        if (strncmp(file, *map, equals - *map) == 0)
            mapped = arena_format("%s%s", equals + 1, file + (equals - *map));
    }
    return mapped;
}

static void write_line(FILE *out, Words maps, const char *line, const char *end)
{
    const char *opening = starts_with_numbered(line, "# ") ? memchr(line, '"', end - line) : NULL;
    const char *closing = opening ? memrchr(line, '"', end - line) : NULL;
    if (opening != closing) {
        const char *file = string_contents((Span){opening, closing + 1});
        const char *mapped = mapped_name(maps, file);
        source_file_rename(intern(file), intern(mapped));
        fwrite(line, 1, opening - line, out);
        text_write_literal(out, mapped, strlen(mapped));
        line = closing + 1;
    }
    fwrite(line, 1, end - line, out);
}

Contents prefix_map_apply(Words options, Contents text)
{
    Words maps = {0};
    FOR_EACH (option, options) {
        if (prefix_map_is_option(*option))
            WORDS_ADD(&maps, *option + strlen(OPTION));
    }
    if (!maps.count)
        return text;
    Text result;
    FILE *out = text_open(&result);
    for (const char *line = text.bytes, *end = line + text.length; line < end;) {
        const char *newline = memchr(line, '\n', end - line), *next = newline ? newline + 1 : end;
        write_line(out, maps, line, next);
        line = next;
    }
    const char *bytes = text_close(&result);
    return (Contents){bytes, result.length};
}
