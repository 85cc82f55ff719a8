/* A unit's IR as bytes, which objects carry. */
#pragma once

#include "program/unit.h"

const void *serial_write(const ProgramUnit *source, size_t *size);
/* Returns NULL, with a phrase in `problem`, for bytes that are damaged or of another format. */
ProgramUnit *serial_read(const void *data, size_t size, const char **problem);
