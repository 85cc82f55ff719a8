/* All that the compiler's passes and the runtime's launches know of a kind of device. Only the
 * printer, the device libraries and the choice of a module go by `dialect`. */
#pragma once

#include "ompicc/image.h"
#include "ompicc/processor.h"

#include <stdbool.h>

typedef struct {
    const char *name;
    enum ompicc_dialect dialect;
    enum ompicc_processor processor;
    /* Few cores, with caches and vectors: a thread takes a run of iterations, and a team has one
     * thread unless the program could tell. */
    bool is_cpu;
    /* The host's compiler builds it ahead, so it has recursion, function pointers, thread-local
     * storage and a linker, and each thread is one of the system's. */
    bool is_native;
    bool has_address_spaces;
    /* Neighbouring threads that can shuffle values and meet at a barrier of their own; 1 if there
     * is no such sub-group. The hardware's sub-groups may be a multiple of this. */
    unsigned lanes;
    bool subgroups_span_rows; /* Else one may end with its row of a group, as OpenCL allows. */
    bool requires_lanes; /* Its compiler picks another width unless a kernel asks for this one. */
    /* A thread that waits never holds up another. Elsewhere neighbours may run in lock step. */
    bool threads_are_independent;
    bool takes_any_jumps;     /* A cycle may have several entrances. */
    unsigned group_size;      /* The usual number of threads in a group. */
    unsigned team_memory;     /* Bytes of fast memory that a group may count on. */
    unsigned cached_bytes;    /* What a team can update quickly, in team memory or in a cache. */
    unsigned tile_bytes;      /* What a thread of a tile may keep in registers across its loop. */
    unsigned private_memory;  /* Bytes of variables that its compiler lets a thread have. */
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
    OMPICC_TARGET_OPENCL_GCN,
    OMPICC_TARGET_OPENCL_CDNA,
    OMPICC_TARGET_OPENCL_RDNA,
    OMPICC_TARGET_OPENCL_XE,
    OMPICC_TARGET_OPENCL_SUBGROUPS, /* Any other GPU with shuffles. */
    OMPICC_TARGET_COUNT
} OmpiccTargetKind;

/* What a device of any row may be without. ompicc-link makes its kernels do without it. */
enum ompicc_lack {
    OMPICC_LACKS_DOUBLES = 1 << 0,
    OMPICC_LACKS_LONG_ATOMICS = 1 << 1,
    OMPICC_LACKS_FENCE = 1 << 2,     /* Nothing orders one group's accesses before another's. */
    OMPICC_LACKS_RESIDENCY = 1 << 3, /* A kernel reaches only the slabs that are its arguments. */
    /* Its compiler may lose the copy of a record that is then read as another type. */
    OMPICC_LACKS_RECORD_COPIES = 1 << 4
};

/* The most threads in a group for OMPICC_FACT_WHOLE_SUBGROUPS. */
enum { OMPICC_MOST_SHUFFLING = 1024 };

/* Under OMPICC_LACKS_RESIDENCY, a kernel takes so many buffers after its words, and then a zero. */
enum { OMPICC_SLAB_ARGUMENTS = 128 };

static inline const OmpiccTarget *ompicc_target_row(unsigned kind)
{
    /* OpenCL promises 32 KiB of team memory and NVIDIA 48, of which each takes a little. A compute
     * unit of GCN or CDNA has 64 KiB, and so has a sub-slice of Xe, which two groups should share;
     * a processor of RDNA has 128.
     *
     * A thread has 1020 bytes of registers on NVIDIA, 1024 on GCN and RDNA, 2048 on CDNA, and 256
     * on Xe with 16 lanes. Of private memory it has 512 KiB on NVIDIA and 128 on AMD, spills
     * included.
     */
#define OMPICC_OPENCL_ROW(name, processor)                                                         \
    name, OMPICC_OPENCL, OMPICC_PROCESSOR_##processor, .has_address_spaces = true,                 \
        .group_size = 256, .cached_bytes = 16 << 10, .aligns_scalars = true
    static const OmpiccTarget targets[OMPICC_TARGET_COUNT] = {
        [OMPICC_TARGET_OPENCL] = {OMPICC_OPENCL_ROW("opencl", OTHER_GPU), .lanes = 1,
                                  .team_memory = 30 << 10, .tile_bytes = 512,
                                  .private_memory = 112 << 10, .misreads_restrict = true},
        [OMPICC_TARGET_CUDA] = {"cuda", OMPICC_CUDA, OMPICC_PROCESSOR_NVIDIA,
                                .takes_any_jumps = true, .lanes = 32, .subgroups_span_rows = true,
                                .has_matrix_unit = true, .group_size = 256, .team_memory = 46 << 10,
                                .cached_bytes = 16 << 10, .tile_bytes = 512,
                                .private_memory = 496 << 10, .unrolls_short_loops = true,
                                .unrolls_in_part = true},
        [OMPICC_TARGET_CPU] = {"cpu", OMPICC_CPU, OMPICC_PROCESSOR_CPU, .is_cpu = true,
                               .is_native = true, .lanes = 1, .threads_are_independent = true,
                               .takes_any_jumps = true, .group_size = 256, .cached_bytes = 64 << 10,
                               .unrolls_short_loops = true, .unrolls_in_part = true},
        [OMPICC_TARGET_OPENCL_NVIDIA] = {OMPICC_OPENCL_ROW("opencl-nvidia", NVIDIA), .lanes = 32,
                                         .subgroups_span_rows = true,
                                         .threads_are_independent = true, .takes_any_jumps = true,
                                         .team_memory = 46 << 10, .tile_bytes = 512,
                                         .private_memory = 496 << 10, .has_matrix_unit = true,
                                         .misreads_restrict = true},
        [OMPICC_TARGET_OPENCL_CPU] = {OMPICC_OPENCL_ROW("opencl-cpu", CPU), .is_cpu = true,
                                      .lanes = 1, .threads_are_independent = true,
                                      .takes_any_jumps = true, .team_memory = 30 << 10,
                                      .private_memory = 112 << 10},
        [OMPICC_TARGET_OPENCL_GCN] = {OMPICC_OPENCL_ROW("opencl-gcn", AMD), .lanes = 64,
                                      .subgroups_span_rows = true, .team_memory = 30 << 10,
                                      .tile_bytes = 256, .private_memory = 112 << 10,
                                      .unrolls_short_loops = true},
        [OMPICC_TARGET_OPENCL_CDNA] = {OMPICC_OPENCL_ROW("opencl-cdna", AMD), .lanes = 64,
                                       .subgroups_span_rows = true, .team_memory = 30 << 10,
                                       .tile_bytes = 512, .private_memory = 112 << 10,
                                       .unrolls_short_loops = true},
        [OMPICC_TARGET_OPENCL_RDNA] = {OMPICC_OPENCL_ROW("opencl-rdna", AMD), .lanes = 32,
                                       .subgroups_span_rows = true, .team_memory = 62 << 10,
                                       .tile_bytes = 256, .private_memory = 112 << 10,
                                       .unrolls_short_loops = true},
        [OMPICC_TARGET_OPENCL_XE] = {OMPICC_OPENCL_ROW("opencl-xe", INTEL), .lanes = 16,
                                     .requires_lanes = true, .team_memory = 30 << 10,
                                     .tile_bytes = 128, .private_memory = 112 << 10,
                                     .unrolls_short_loops = true},
        [OMPICC_TARGET_OPENCL_SUBGROUPS] = {OMPICC_OPENCL_ROW("opencl-subgroups", OTHER_GPU),
                                            .lanes = 8, .team_memory = 30 << 10, .tile_bytes = 128,
                                            .private_memory = 112 << 10},
    };
#undef OMPICC_OPENCL_ROW
    return &targets[kind];
}
