#include "driver/lines.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "check/expression.h"
#include "driver/words.h"

enum { DECIMAL = 10 };

const char *skip_blanks(const char *text)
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

bool lines_advance(Line *line)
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

const char *after_words(const char *text, const char *words)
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
