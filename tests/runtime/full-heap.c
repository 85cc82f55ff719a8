/* A full heap gives null, and what many small blocks took serves one
 * large block once a region has freed them all. */
// env: OMPICC_HEAP_SIZE=1M
// stderr: warning: 'malloc' returned null
#include "case.h"

#include <errno.h>

int main(void)
{
    int count = 0, refusals = 0;
    void *list = NULL;
#pragma omp target map(count, refusals, list)
    {
        for (void **link; (link = malloc(100)); list = link, count++)
            *link = list;
        void *unchanged = list;
        refusals = !calloc(10, 100) + !aligned_alloc(64, 640) + !realloc(list, 1000) +
                   (posix_memalign(&unchanged, 64, 640) == ENOMEM && unchanged == list);
    }
    CHECK(count > 7000 && refusals == 4);

#pragma omp target is_device_ptr(list)
    for (void *next; list; list = next) {
        next = *(void **)list;
        free(list);
    }
    int has_room = 0;
#pragma omp target map(has_room)
    has_room = malloc(700000) != NULL;
    CHECK(has_room);
#pragma omp target map(has_room)
    has_room = malloc(700000) != NULL;
    CHECK(!has_room);
    return finish();
}
