/* The buffer through which kernels print and stop, and its reader on the host.
 *
 * devlibs/portable/output.c writes it and repeats these declarations. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Why a thread stopped. */
typedef enum {
    OUTPUT_RUNNING,
    OUTPUT_EXIT,            /* `value` is the status. */
    OUTPUT_ABORT,           /* abort, or a trap. */
    OUTPUT_ASSERTION,       /* `text` is the condition. */
    OUTPUT_STACK_EXHAUSTED, /* `value` is the size of the request that failed, or 0. */
    OUTPUT_HEAP_EXHAUSTED,  /* Likewise. */
    OUTPUT_ERROR,           /* `text` is a whole message. */
} OutputStopKind;

/* The start of the buffer. It must be zero before a launch; if it still is afterwards, there is
 * nothing more to read. */
typedef struct {
    uint32_t used;          /* Bytes of records. */
    uint32_t has_dropped;   /* A record did not fit. */
    uint32_t dropped_words; /* Of all such records. */
    uint32_t stop;          /* An OutputStopKind. The first thread to stop sets it. */
    uint32_t has_refused;   /* `malloc` returned null. */
    uint32_t unused;
} OutputHeader;

/* Follows the header, so that a full buffer cannot lose it. The records follow this. */
typedef struct {
    int64_t value, line;
    char file[496]; /* Empty if the place is not known. */
    char text[496];
} OutputStop;

/* How many bytes from the start of a buffer of `capacity` bytes must be read, or 0 if none. */
size_t output_extent(const OutputHeader *header, size_t capacity);

/* Prints the records in those bytes to stdout and stderr. */
void output_print(const void *buffer, size_t extent);

/* The details of `header->stop`, in a buffer that was read as far as its extent. */
static inline const OutputStop *output_stop(const void *buffer)
{
    return (const OutputStop *)((const OutputHeader *)buffer + 1);
}
