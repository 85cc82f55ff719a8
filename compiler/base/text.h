/* Text that is written through a stream and ends up in the arena. */
#pragma once

#include <ctype.h>
#include <stdbool.h>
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

/* Whether the byte can be part of a name in GNU C. */
static inline bool is_name_byte(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}
