/* Text that is written through a stream and ends up in the arena. */
#pragma once

#include <stdio.h>

typedef struct {
    FILE *stream;
    char *bytes;
    size_t length;
} Text;

/* `text` must stay where it is until it is closed. */
FILE *text_open(Text *text);
/* Returns the NUL-terminated text. `text->length` stays valid. */
char *text_close(Text *text);

/* Writes `length` bytes as one C string literal, quotes included. */
void text_write_literal(FILE *out, const char *bytes, size_t length);
