/* Addresses that a kernel is not given, but loads or works out. */
#include "check.h"

#include <stdlib.h>

static bool pointer_in_struct(void)
{
    static int values[N];
    struct {
        int count, *items;
    } list = {N, values};
#pragma omp target teams distribute parallel for map(list, list.items[ : N])
    for (int i = 0; i < list.count; i++)
        list.items[i] = 7;
    return all_equal(values, N, 7);
}

/* The blocks are large, so that each is an allocation of the driver's. */
static bool pointers_between_kernels(void)
{
    enum { BLOCKS = 3, BYTES = 20 << 20, LAST = BYTES / sizeof(int) - 1 };
    int device = omp_get_default_device(), *blocks[BLOCKS], *table[BLOCKS], got[BLOCKS];
#pragma omp target data map(alloc : table)
    {
        for (int i = 0; i < BLOCKS; i++) {
            int *block = blocks[i] = omp_target_alloc(BYTES, device);
#pragma omp target is_device_ptr(block)
            {
                table[i] = block;
                block[LAST] = 5;
            }
        }
#pragma omp target teams distribute parallel for map(from : got)
        for (int i = 0; i < BLOCKS; i++)
            got[i] = table[i][LAST];
    }
    for (int i = 0; i < BLOCKS; i++)
        omp_target_free(blocks[i], device);
    return all_equal(got, BLOCKS, 5);
}

static bool pointer_to_any_memory(void)
{
    int right[6], mapped[6] = {0}, kinds = opaque(3);
#pragma omp target teams num_teams(1) map(from : right) map(to : mapped)
    {
        int shared[6] = {0};
#pragma omp parallel for
        for (int i = 0; i < 6; i++) {
            int own = 0, *places[] = {&own, &shared[i], &mapped[i]};
            *places[i % kinds] = i + 1;
            right[i] = (i % 3 == 0 ? own : i % 3 == 1 ? shared[i] : mapped[i]) == i + 1;
        }
    }
    return all_equal(right, 6, 1);
}

#pragma omp declare target
static int counts[3];
static int *const counted = &counts[1];
#pragma omp end declare target

static bool globals(void)
{
    for (int round = 0; round < 2; round++) {
#pragma omp target
        *counted += 2;
    }
#pragma omp target update from(counts)
    return counts[1] == 4;
}

static bool heap(void)
{
    int right[300];
#pragma omp target teams distribute parallel for map(from : right)
    for (int i = 0; i < 300; i++) {
        volatile int *own = malloc((1 + i % 9) * sizeof *own);
        right[i] = 0;
        if (own) {
            own[i % 9] = i;
            right[i] = own[i % 9] == i;
        }
        free((void *)own);
    }
    return all_equal(right, 300, 1);
}

const Check pointer_checks[] = {{"pointer-in-struct", pointer_in_struct},
                                {"pointers-between-kernels", pointers_between_kernels},
                                {"pointer-to-any-memory", pointer_to_any_memory},
                                {"globals", globals},
                                {"heap", heap},
                                {NULL, NULL}};
