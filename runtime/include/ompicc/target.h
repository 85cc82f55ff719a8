/* All that the compiler's passes and the runtime's launches know of a kind of device. Only the
 * printer, the device libraries and the choice of a module go by `dialect`. */
#pragma once

#include "ompicc/image.h"

#include <stdbool.h>

typedef struct {
    const char *name;
    enum ompicc_dialect dialect;
    /* Few cores, with caches and vectors: a thread takes a run of iterations, and a team has one
     * thread unless the program could tell. */
    bool is_cpu;
    /* The host's compiler builds it ahead, so it has recursion, function pointers, thread-local
     * storage and a linker, and each thread is one of the system's. */
    bool is_native;
    bool has_address_spaces;
    /* Threads that can shuffle values, meet at a barrier of their own, and order accesses for the
     * whole device by a fence; 1 if there is no such sub-group. */
    unsigned lanes;
    unsigned group_size;      /* The usual number of threads in a group. */
    unsigned team_memory;     /* Bytes of fast memory that a group may count on. */
    unsigned cached_bytes;    /* What a team can update quickly, in team memory or in a cache. */
    bool unrolls_short_loops; /* Its compiler does so unasked. PoCL's does not. */
    bool unrolls_in_part;     /* It can be asked to. PoCL 7 miscompiles some such loops. */
    bool has_matrix_unit;     /* Its newer devices multiply small matrices of doubles. */
    bool aligns_scalars;      /* Wide loads of scalars repay what it costs to allow them. */
    /* NVIDIA's OpenCL compiler may load through the read-only cache what a kernel stores through a
     * `restrict` pointer. */
    bool misreads_restrict;
} OmpiccTarget;

/* The first row of each dialect is right on all of its devices. */
typedef enum {
    OMPICC_TARGET_OPENCL = OMPICC_OPENCL,
    OMPICC_TARGET_CUDA = OMPICC_CUDA,
    OMPICC_TARGET_CPU = OMPICC_CPU,
    OMPICC_TARGET_OPENCL_NVIDIA,
    OMPICC_TARGET_OPENCL_CPU,
    OMPICC_TARGET_COUNT
} OmpiccTargetKind;

static inline const OmpiccTarget *ompicc_target_row(unsigned kind)
{
    /* OpenCL promises 32 KiB of team memory and NVIDIA 48, of which each takes a little. */
    static const OmpiccTarget targets[OMPICC_TARGET_COUNT] = {
        [OMPICC_TARGET_OPENCL] = {"opencl", OMPICC_OPENCL, .misreads_restrict = true,
                                  .has_address_spaces = true, .lanes = 1, .group_size = 256,
                                  .team_memory = 30 << 10, .cached_bytes = 16 << 10,
                                  .aligns_scalars = true},
        [OMPICC_TARGET_CUDA] = {"cuda", OMPICC_CUDA, .lanes = 32, .has_matrix_unit = true,
                                .group_size = 256, .team_memory = 46 << 10,
                                .cached_bytes = 16 << 10, .unrolls_short_loops = true,
                                .unrolls_in_part = true},
        [OMPICC_TARGET_CPU] = {"cpu", OMPICC_CPU, .is_cpu = true, .is_native = true, .lanes = 1,
                               .group_size = 256, .cached_bytes = 64 << 10,
                               .unrolls_short_loops = true, .unrolls_in_part = true},
        [OMPICC_TARGET_OPENCL_NVIDIA] = {"opencl-nvidia", OMPICC_OPENCL, .misreads_restrict = true,
                                         .has_address_spaces = true, .lanes = 32,
                                         .has_matrix_unit = true, .group_size = 256,
                                         .team_memory = 46 << 10, .cached_bytes = 16 << 10,
                                         .aligns_scalars = true},
        [OMPICC_TARGET_OPENCL_CPU] = {"opencl-cpu", OMPICC_OPENCL, .is_cpu = true,
                                      .has_address_spaces = true, .lanes = 1, .group_size = 256,
                                      .team_memory = 30 << 10, .cached_bytes = 16 << 10,
                                      .aligns_scalars = true},
    };
    return &targets[kind];
}

/* The row that fits a device best. */
static inline const OmpiccTarget *ompicc_target_for(enum ompicc_dialect dialect, bool is_cpu,
                                                    unsigned lanes)
{
    for (unsigned kind = 0; kind < OMPICC_TARGET_COUNT; kind++) {
        const OmpiccTarget *target = ompicc_target_row(kind);
        if (target->dialect == dialect && target->is_cpu == is_cpu && target->lanes == lanes)
            return target;
    }
    return ompicc_target_row(dialect);
}
