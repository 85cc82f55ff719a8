/* The translation of one preprocessed file: the compiler proper. */
#pragma once

#include "driver/files.h"
#include "driver/source.h"

/* What it leaves in the source's scratch folder. The second is there only for the cpu module. */
#define HOST_FILE "host.i"
#define CPU_FILE "cpu.c"

/* Returns false once errors have been reported. */
bool translate(const Source *source, Contents preprocessed);
