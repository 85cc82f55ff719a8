/* What can be seen of the machine without a vendor's help. */
#pragma once

#include "driver/words.h"

bool machine_has_library(const char *name);
/* The files in `folder` whose names match a shell pattern. */
Words machine_files(const char *folder, const char *pattern);
/* The first line of a file, without white space at its end; empty if there is none. */
const char *machine_first_line(const char *path);
/* Whether the PCI bus has a GPU or accelerator with that vendor's number, such as "0x10de". */
bool machine_has_gpu(const char *vendor);
