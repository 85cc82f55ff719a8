/* The step that turns a source's OpenACC into OpenMP. */
#pragma once

#include "driver/files.h"
#include "driver/source.h"

/* Whether the preprocessed text has directives that count. */
bool openacc_is_used(const Source *source, Contents text);
/* Replaces the text of C, or of a companion, if it has any. Returns false after an error. */
bool openacc_rewrite(const Source *source, Contents *text);
/* For the text of another language. Returns false after an error at its first directive. */
bool openacc_refuse(const Source *source, const char *text);
