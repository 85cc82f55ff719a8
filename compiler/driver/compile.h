/* From one source to its object. */
#pragma once

#include "driver/source.h"

/* Makes `source->output`. Returns false once errors have been reported. */
bool compile_source(const Source *source);
