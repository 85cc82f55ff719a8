/* Sections of no length, or of a null pointer, map nothing; `delete` of one finds its block. */
#include "case.h"

int main(void)
{
    int device = omp_get_default_device(), none = opaque(0), is_null = 0;
    int *p = calloc(8, sizeof *p), *null = NULL;
#pragma omp target map(tofrom : p[ : none], null[2 : 8], is_null)
    is_null = !null;
    CHECK(is_null && !omp_target_is_present(p, device));

#pragma omp target enter data map(to : p[ : 8])
#pragma omp target enter data map(to : p[ : 8])
#pragma omp target exit data map(delete : p[ : none])
    CHECK(!omp_target_is_present(p, device));
#pragma omp target update from(p[ : 8])
#pragma omp target exit data map(from : p[ : 8])
    free(p);
    return finish();
}
