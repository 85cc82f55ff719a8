// A text that is too long for one record is not cut short in silence.
// env: OMPICC_OUTPUT_SIZE=32M
// exit: nonzero
// stderr: cannot print 16 MB as one string or field
#include "case.h"

int main(void)
{
    int size = opaque(17 << 20);
#pragma omp target
    printf("%*d", size, 1);
    return 0;
}
