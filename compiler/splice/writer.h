/* Interleaves the user's preprocessed text with generated lines, and keeps the line markers true.
 *
 * A cursor moves through the text. What it passes is copied, with the edits applied and without the
 * macro definitions that `-dD` left. Generated lines count as the line of their directive, and as a
 * system header's, so that they may use GNU C under any `-std` and `-pedantic-errors`. */
#pragma once

#include "plan/host_code.h"

#include <stdio.h>

typedef struct {
    const char *begin;
    Span file; /* In quotes, as its line marker spells it. */
    int number;
    bool in_system_header;
} SourceLine;

typedef struct {
    FILE *out;
    Span text;
    bool omits_lines;
    LIST(SourceLine) lines;
    HostEditList edits;
    const char *cursor;
    const char *origin; /* The text that generated lines stand for. */
    int depth;          /* Of the generated blocks that are open. */
    bool is_in_step;    /* The host compiler's idea of the place is the cursor's. */
    bool is_mid_line;
} Writer;

#define WRITER_FORMAT __attribute__((format(printf, 2, 3)))

Writer writer_make(FILE *out, Span text, HostEditList edits, bool omits_lines);

/* The first line that is more than a line marker or a macro definition. */
const char *writer_first_code(const Writer *writer);

void writer_copy(Writer *writer, const char *until);
/* Writes the edit that leads at a place which is not copied, if there is one. */
void writer_lead(Writer *writer, const char *position);
/* Moves the cursor either way. */
void writer_seek(Writer *writer, const char *position);

WRITER_FORMAT void writer_line(Writer *writer, const char *format, ...);
/* Opens a block after a line such as "if (x)". */
WRITER_FORMAT void writer_open(Writer *writer, const char *head, ...);
void writer_open_block(Writer *writer);
/* Closes blocks until `depth` are left. */
void writer_close_to(Writer *writer, int depth);

/* Returns the stream, for whole lines at file scope that stand for none of the user's. */
FILE *writer_own_lines(Writer *writer);
