/* The translation of one preprocessed file: the compiler proper. */
#pragma once

#include <sys/types.h>

#include "driver/files.h"
#include "driver/source.h"

/* What it leaves in the source's scratch folder. The second is there only for the cpu module. */
#define HOST_FILE "host.i"
#define CPU_FILE "cpu.c"

/* Returns the translation's process as soon as CPU_FILE is written or known to be absent. The
 * process goes on with the vendors' compilers and HOST_FILE, and fails if it reported errors. */
pid_t translate_start(const Source *source, Contents preprocessed);
