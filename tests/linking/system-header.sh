#!/bin/bash
# A library's header that is found through -isystem keeps its `declare target`.
# modules: each
mkdir include
cat >include/types.h <<'END'
double shifted(double value);
END
cat >include/model.h <<'END'
#pragma omp declare target
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include "types.h"
extern double offset;
#pragma omp end declare target
END
cat >model.c <<'END'
#include <model.h>
double offset = 1;
double shifted(double value)
{
    return sqrt(value) + offset;
}
END
cat >main.c <<'END'
#include <model.h>
int main(void)
{
    offset = 10;
#pragma omp target update to(offset)
    offset = 20;
#pragma omp target
    printf("%g %g\n", offset, shifted(4));
}
END
ompicc --devs="$MODULE" -isystem include main.c model.c
prints '10 12' ./a.out
