/* Reads one section of a linked program. */
#pragma once

#include "driver/files.h"

/* The result is empty if `path` is no 64-bit ELF file, or has no such section. */
Contents section_read(const char *path, const char *name);
