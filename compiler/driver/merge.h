/* One output from the two things that a translated file is compiled to. */
#pragma once

#include "driver/source.h"

/* The parts are objects, or assembly under -S. Writes `source->output`. */
bool merge_parts(const Source *source, const char *host_part, const char *cpu_part);
