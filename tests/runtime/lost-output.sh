#!/bin/bash
# Output that does not fit stops the program, with a size that is enough.
# modules: each
cat >main.c <<'END'
#include <stdio.h>
#include <stdlib.h>
int main(int count, char **arguments)
{
    for (int region = 0; region < 2; region++) {
#pragma omp target teams distribute parallel for
        for (int i = 0; i < 50000; i++)
            printf("cell %d of %d\n", i, region);
    }
#pragma omp target
    if (count > 1) {
        for (int i = 0; i < 1000000; i++)
            puts("more");
        exit(0);
    }
}
END
ompicc --devs="$MODULE" -O2 main.c
export OMP_TARGET_OFFLOAD=mandatory
OMPICC_OUTPUT_SIZE=4K ./a.out >got 2>said && false
contains "$(cat said)" "main.c:6: error: this target region printed more than OMPICC_OUTPUT_SIZE"
contains "$(cat got)" "cell "
OMPICC_OUTPUT_SIZE=$(sed 's/.*raise that to \([0-9]*M\).*/\1/' said) ./a.out >got
same "$(sort -u got | wc -l)" 100000
./a.out exit >got 2>said && false
contains "$(cat said)" "main.c:10: error: this target region printed more"
