/* Host memory that the program frees while it is mapped. The table is locked for both calls. */
#pragma once

#include "device/present.h"

/* For a block that outlives its construct, and so may see its original freed. */
void originals_watch(Block *block);
void originals_forget(const Block *block);
