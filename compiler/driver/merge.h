/* One output from the parts that a translated file is compiled to. */
#pragma once

#include "driver/process.h"
#include "driver/source.h"

bool merge_uses_link_time_optimisation(const Options *options);

/* Adds what a command needs if its output is to be merged. */
void merge_prepare_part(Command *command, const Options *options);

/* The parts are objects; or under -S assembly, with one for the cpu module. Writes
 * `source->output`. */
bool merge_parts(const Source *source, const char *host_part, Words cpu_parts);
