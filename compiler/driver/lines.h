/* Steps through text line by line, and follows the preprocessor's markers. */
#pragma once

#include <stdbool.h>

#include "base/diagnostic.h"
#include "base/table.h"

typedef struct {
    const char *text, *end, *next;
    Location at;
    bool is_in_system_header;
} Line;

/* Steps to the next line that is no marker. Returns false at the end. */
bool lines_advance(Line *line);

#define FOR_EACH_LINE(line, file, text)                                                            \
    for (Line line = {.next = (text), .at = {intern(file), 0, 1}}; lines_advance(&(line));)

const char *skip_blanks(const char *text);
/* Returns what follows `words` at the start of `text`, or NULL. A space matches any blanks. */
const char *after_words(const char *text, const char *words);
