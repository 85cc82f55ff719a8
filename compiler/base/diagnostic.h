/* Messages about the user's source, as `file:line:col: error: text`. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *file; /* Interned. NULL in code that the compiler made up. */
    int line, column;
} Location;

#define DIAGNOSTIC_FORMAT __attribute__((format(printf, 2, 3)))

/* Reporting an error does not stop the compiler: a stage goes on to find more. */
void error_at(Location at, const char *format, ...) DIAGNOSTIC_FORMAT;
void warning_at(Location at, const char *format, ...) DIAGNOSTIC_FORMAT;
void note_at(Location at, const char *format, ...) DIAGNOSTIC_FORMAT;
void remark_at(Location at, const char *format, ...) DIAGNOSTIC_FORMAT;

int diagnostic_error_count(void);
/* Forgets the messages so far, for a process that goes on to another file. */
void diagnostic_reset(void);
