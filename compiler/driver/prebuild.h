/* Runs the vendors' compilers at build time, so that a program's first launch need not. */
#pragma once

#include "driver/source.h"
#include "splice/splice.h"

typedef LIST(Image) ImageList;

/* These add binaries for the named architectures to the images, and return false once errors have
 * been reported. With --devopt -j, the first also fills the disk cache for the visible devices. */
bool prebuild_kernels(const Source *source, Image *image);
bool prebuild_for_architectures(const Source *program, ImageList images);
