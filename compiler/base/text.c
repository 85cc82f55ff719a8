#include "base/text.h"

#include "base/arena.h"
#include "base/exhaustion.h"

#include <stdlib.h>

FILE *text_open(Text *text)
{
    text->stream = open_memstream(&text->bytes, &text->length);
    if (!text->stream)
        exhaustion_report_memory();
    return text->stream;
}

char *text_close(Text *text)
{
    if (ferror(text->stream) || fclose(text->stream))
        exhaustion_report_memory();
    char *kept = arena_string(text->bytes, text->length);
    free(text->bytes);
    return text->bytes = kept;
}

void text_write_literal(FILE *out, const char *bytes, size_t length)
{
    fputc('"', out);
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = bytes[i];
        /* Two question marks could start a trigraph. */
        if (byte == '"' || byte == '\\' || (byte == '?' && i && bytes[i - 1] == '?'))
            fprintf(out, "\\%c", byte);
        else if (byte == '\n')
            fputs("\\n", out);
        else if (byte < ' ' || byte > '~')
            fprintf(out, "\\%03o", byte);
        else
            fputc(byte, out);
    }
    fputc('"', out);
}
