/* The step that turns a source's OpenACC into OpenMP. */
#pragma once

#include "driver/files.h"
#include "driver/source.h"

/* Replaces the preprocessed text, if it has directives that count. Returns false after an error. */
bool openacc_rewrite(const Source *source, Contents *text);
