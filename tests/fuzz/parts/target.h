#pragma once

#include <stddef.h>
#include <stdint.h>

/* What libFuzzer calls. source.c, image.c and reply.c each define it for a program. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Frees the compiler's memory and clears its variables. */
void make_fresh(void);
