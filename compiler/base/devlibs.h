/* The text of the device libraries, which devlibs/embed.py builds into the compiler. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *folder; /* "portable", "common", "opencl", "cuda" or "cpu" */
    const char *name;   /* "string.c" */
    const char *text;   /* NUL-terminated */
    size_t length;
} DevlibFile;

/* The last row is zeroed. */
extern const DevlibFile devlib_files[];
