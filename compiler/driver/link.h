/* The last step: objects and the runtime become a program or a shared library. */
#pragma once

#include "driver/source.h"

/* `sources` are the inputs that were compiled, in order. */
bool link_program(const Options *options, SourceList sources);
