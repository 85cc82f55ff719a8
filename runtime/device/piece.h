/* One contiguous copy between the host and a device. */
#pragma once

#include "ompicc/module.h"

#include <stdbool.h>

typedef enum { TO_DEVICE, FROM_DEVICE } Direction;

typedef struct {
    char *host;
    OmpiccAddress address;
    size_t size;
    const char *text;
    /* Pieces with the same region lie in one allocation. */
    const void *region;
    bool gaps_are_unused; /* the region holds nothing yet but these pieces */
    bool has_attachments;
} Piece;
