/* For OMPICC_CHECK: the memory that kernels on the cpu module may use.
 *
 * The device's allocations are made here and not in the pool, far apart, so that an index that
 * leaves one does not land in another. Inside an area, kernels put fences around their own objects.
 */
#pragma once

#include "device/pool.h"

#include <stdatomic.h>

typedef enum { AREA_ALLOCATION, AREA_FREED, AREA_STACK, AREA_CONSTANT } AreaKind;

typedef struct {
    TreeNode node; /* keyed by the start of the zone, the unused addresses on either side */
    uintptr_t begin, end, zone_end;
    AreaKind kind;
    bool is_spread;                  /* its zone is reserved addresses, and not heap memory */
    _Atomic(unsigned char *) fences; /* a Fence for each byte; NULL until there is one */
} Area;

extern const PoolSubstitute area_allocator;

/* Adds a stack or a constant. What lay there before is gone, with its thread or its library. */
void area_add(AreaKind kind, uintptr_t begin, uintptr_t end);

/* The area that holds `address` in itself or its zone, or NULL. */
Area *area_find(uintptr_t address);

/* Changes whenever an earlier answer of area_find or shadow_find may no longer hold. */
extern atomic_uint area_generation;

typedef enum { FENCE_NONE, FENCE_AROUND_OBJECT, FENCE_FREED } Fence;

/* Both leave out the bytes that lie outside the area. */
void area_set_fence(Area *area, uintptr_t address, size_t size, Fence fence);
Fence area_first_fence(const Area *area, uintptr_t address, size_t size);
