/* The `label : value` lines that describe a device. */
#pragma once

#include "ompicc/module.h"

typedef struct {
    OmpiccDescribeLine *line;
    void *context;
} Description;

void description_add(const Description *out, const char *label, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void description_add_flag(const Description *out, const char *label, bool value);
void description_add_bytes(const Description *out, const char *label, uint64_t bytes);
/* The limits that every module states, under the same labels. */
void description_add_limits(const Description *out, const OmpiccDeviceFacts *facts);
