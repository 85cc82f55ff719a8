/* The translation of one preprocessed file: the compiler proper. */
#pragma once

#include <sys/types.h>

#include "driver/files.h"
#include "driver/source.h"

/* What it leaves in the source's scratch folder: the host code, and the cpu module's in any number
 * of parts, from 0. There is at most one part under -S or -K. */
#define HOST_FILE "host.i"
const char *translate_cpu_file(const Source *source, size_t part);

/* Returns the translation's process as soon as the cpu module's files are written. The process goes
 * on with the vendors' compilers and HOST_FILE, and fails if it reported errors. */
pid_t translate_start(const Source *source, Contents preprocessed);
