/* The steps that only C++ needs. */
#pragma once

#include "driver/files.h"
#include "driver/source.h"

/* In the source's scratch folder. Both are preprocessed. */
#define CXX_HOST_FILE "host.ii"
#define COMPANION_FILE "companion.i"

/* Has ompicc-cxx write those two. Returns false after an error. */
bool cxx_split(const Source *source, Contents preprocessed);
/* The source as the steps on its companion are to see it. */
const Source *cxx_companion(const Source *source);
