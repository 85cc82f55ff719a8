/* The grid and the variant that a launch gets. A kernel is right on any grid, so this is about
 * speed, and about the clauses that fix the geometry. */
#pragma once

#include "ompicc/image.h"

#include <stdbool.h>
#include <stdint.h>

struct geometry_device {
    enum ompicc_dialect dialect;
    bool is_cpu;
    bool has_warps; /* NVIDIA's warp operations are usable. */
    unsigned units;
    unsigned largest_group;
};

struct geometry_request {
    const struct geometry_device *device;
    const struct ompicc_traits *traits;
    struct ompicc_shape shape;
    uint64_t teams, thread_limit; /* From clauses or ICVs; zero leaves them to us. */
    uint64_t stack_bytes;         /* What a thread gets if the kernel uses a stack. */
    /* Under OMPICC_NARROWS_INDICES: the most bytes between a pointer capture and any byte of its
     * allocation. UINT64_MAX if some allocation is not known. */
    uint64_t reach;
    bool is_distinct, is_aligned; /* The captures allow these variants. */
};

/* What the vendor's compiler made of one variant. */
struct geometry_kernel {
    unsigned largest_group;
    unsigned resident_threads; /* How many fit on one unit at once; zero if not known. */
};

struct geometry {
    unsigned groups[3], group_size[3];
    uint64_t team_bytes, scratch_bytes; /* For each team; in all, with the header. */
    uint64_t stack_bytes, stacks_bytes; /* For each thread; in all. */
    uint64_t thread_limit;
};

/* Call this first, then build that variant, then ask for the grid. */
unsigned geometry_variant(const struct geometry_request *request);
struct geometry geometry_choose(const struct geometry_request *request, unsigned variant,
                                const struct geometry_kernel *kernel);

/* The variant to build ahead: the one that a large launch with no clauses would get. */
unsigned geometry_likely_variant(const struct geometry_device *device,
                                 const struct ompicc_traits *traits);
