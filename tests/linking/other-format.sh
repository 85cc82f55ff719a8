#!/bin/bash
# An object of another format is named, with the advice to recompile it.
cat >old.c <<'END'
#include "ompicc/image.h"
void *ompicc_register_image(const struct ompicc_image *);
static const struct ompicc_image image = {.format = 1, .file = "solver.c"};
int main(void) { return !ompicc_register_image(&image); }
END
cc -I"$ROOT/runtime/include" -c old.c
ompicc old.o
fails_with "'solver.c' was compiled by another version of ompicc" ./a.out
fails_with "recompile it" ./a.out
