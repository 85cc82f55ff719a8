/* Runs the vendors' compilers at build time, so that a program's first launch need not. */
#pragma once

#include "driver/source.h"
#include "splice/splice.h"

/* Adds binaries for the named architectures to the image, and fills the disk cache for the devices
 * that are visible. Returns false once errors have been reported. */
bool prebuild_kernels(const Source *source, Image *image);
