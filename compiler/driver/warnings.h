/* The host compiler's warnings about a file that is translated. */
#pragma once

#include "driver/process.h"
#include "driver/source.h"

/* Starts the check, which runs beside the other steps. Returns 0 under -w. */
pid_t warnings_start(const Source *source);
/* Prints the warnings. Returns false if -Werror made one of them an error. */
bool warnings_finish(const Source *source, pid_t check);
