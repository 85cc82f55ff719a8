/* UTF-8, whatever the locale. A byte that is not part of a valid sequence is read as Latin-1. */
#pragma once

#include <stdint.h>
#include <stdio.h>

/* Reads one character and moves `*next`, which is before `end`. */
uint32_t utf8_read(const char **next, const char *end);
void utf8_write(FILE *out, uint32_t code);
/* How many columns of a terminal the character takes. */
int utf8_width(uint32_t code);
