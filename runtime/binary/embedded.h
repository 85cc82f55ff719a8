/* The binaries that a program holds for the architectures that were named when it was built. */
#pragma once

#include "binary/build.h"

/* The best binary of the build's source that runs on a GPU of `architecture`, or NULL. It is one
 * of `code`, or one that came with the link. */
const struct ompicc_binary *embedded_find(const struct ompicc_code *code, const Build *build,
                                          const char *architecture);
