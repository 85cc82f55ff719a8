/* A unit's IR as bytes, which objects carry. backend_serialise writes them. */
#pragma once

#include "backend/backend.h"

/* Returns NULL, with a phrase in `problem`, for bytes that are damaged or from a later version. */
BackendUnit *serial_read(const void *data, size_t size, const char **problem);
