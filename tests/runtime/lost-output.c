/* Output that does not fit is reported, and the next region has the whole buffer again. */
// env: OMPICC_OUTPUT_SIZE=4K
// stderr: lost-output.c:10: warning: the output of
// stderr: raise OMPICC_OUTPUT_SIZE
// out: after
#include "case.h"

int main(void)
{
#pragma omp target
    for (int i = 0; i < 1000; i++)
        fprintf(stderr, "line %d\n", i);
#pragma omp target
    puts("after");
    return finish();
}
