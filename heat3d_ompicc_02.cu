/* What every CUDA kernel starts with. The launch defines the macros that pick a variant. */
#define OMPICC_INLINE static __device__ __forceinline__

#if OMPICC_DISTINCT
#define OMPICC_RESTRICT __restrict__
#else
#define OMPICC_RESTRICT
#endif

#if OMPICC_ALIGNED
#define ompicc_aligned(pointer) (decltype(+(pointer)))__builtin_assume_aligned(pointer, 16)
#define ompicc_aligned_word(word) ((word) & ~15UL)
#else
#define ompicc_aligned(pointer) (pointer)
#define ompicc_aligned_word(word) (word)
#endif

/* The grid, teams and fences on CUDA. */

#define OMPICC_ALONG(vector, axis)                                                                 \
    ((axis) == 0 ? (vector).x : (axis) == 1 ? (vector).y : (vector).z)
#define ompicc_group_id(axis) OMPICC_ALONG(blockIdx, axis)
#define ompicc_group_count(axis) OMPICC_ALONG(gridDim, axis)
#define ompicc_local_id(axis)                                                                      \
    (OMPICC_SOLO && !OMPICC_THREAD_TEAMS ? 0u : OMPICC_ALONG(threadIdx, axis))
#define ompicc_local_size(axis)                                                                    \
    (OMPICC_SOLO && !OMPICC_THREAD_TEAMS ? 1u : OMPICC_ALONG(blockDim, axis))

#define ompicc_team_barrier()                                                                      \
    (OMPICC_SOLO ? (void)0 : OMPICC_WARP_TEAMS ? __syncwarp() : __syncthreads())
#define ompicc_shuffle_down(value, distance) __shfl_down_sync(~0u, value, distance)
#define ompicc_shuffle_first(value) __shfl_sync(~0u, value, 0)
#define ompicc_fence() asm volatile("fence.acq_rel.gpu;" ::: "memory")
#define ompicc_pause() __nanosleep(200)

static __device__ inline unsigned long ompicc_nanoseconds(void)
{
    unsigned long now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

/* The runtime defines the variants that a launch allows; see ompicc/image.h. */
#ifndef OMPICC_DISTINCT
#define OMPICC_DISTINCT 0
#endif
#ifndef OMPICC_NARROW
#define OMPICC_NARROW 0
#endif
#ifndef OMPICC_ALIGNED
#define OMPICC_ALIGNED 0
#endif
#ifndef OMPICC_CONTIGUOUS
#define OMPICC_CONTIGUOUS 0
#endif
#ifndef OMPICC_SOLO
#define OMPICC_SOLO 0
#endif
#ifndef OMPICC_SHUFFLES
#define OMPICC_SHUFFLES 0
#endif
#ifndef OMPICC_WARP_TEAMS
#define OMPICC_WARP_TEAMS 0
#endif
#ifndef OMPICC_FULL_GROUP
#define OMPICC_FULL_GROUP 0
#endif
#ifndef OMPICC_ONE_PASS
#define OMPICC_ONE_PASS 0
#endif
#ifndef OMPICC_THREAD_TEAMS
#define OMPICC_THREAD_TEAMS 0
#endif
#ifndef OMPICC_TILED
#define OMPICC_TILED 0
#endif

#if OMPICC_NARROW
typedef int ompicc_counter;
#else
typedef long ompicc_counter;
#endif

/* Where a thread stands in the grid, from what each dialect says in its team.h. */

/* Along one axis of a flat loop, a GPU's threads interleave and a CPU's take a run each. */
#define OMPICC_POSITION(axis)                                                                      \
    ((ompicc_counter)(ompicc_group_id(axis) * ompicc_local_size(axis) + ompicc_local_id(axis)))
#define OMPICC_EXTENT(axis) ((ompicc_counter)(ompicc_group_count(axis) * ompicc_local_size(axis)))
#define OMPICC_RUN_START(position, axis, count)                                                    \
    ((count) / OMPICC_EXTENT(axis) * (position) +                                                  \
     ((position) < (count) % OMPICC_EXTENT(axis) ? (position) : (count) % OMPICC_EXTENT(axis)))
#if OMPICC_CONTIGUOUS
#define ompicc_first(axis, count) OMPICC_RUN_START(OMPICC_POSITION(axis), axis, count)
#define ompicc_end(axis, count) OMPICC_RUN_START(OMPICC_POSITION(axis) + 1, axis, count)
#define ompicc_stride(axis) ((ompicc_counter)1)
#else
#define ompicc_first(axis, count) OMPICC_POSITION(axis)
#define ompicc_end(axis, count) (count)
#define ompicc_stride(axis) OMPICC_EXTENT(axis)
#endif

#if OMPICC_THREAD_TEAMS
#define ompicc_team_slot() 0u
#define ompicc_team_id() ((unsigned)OMPICC_POSITION(0))
#define ompicc_team_count() ((unsigned)OMPICC_EXTENT(0))
#define ompicc_team_thread() 0u
#define ompicc_team_size() 1u
#elif OMPICC_WARP_TEAMS
#define ompicc_team_slot() ompicc_local_id(1)
#define ompicc_team_id() (ompicc_group_id(0) * ompicc_local_size(1) + ompicc_local_id(1))
#define ompicc_team_count() (ompicc_group_count(0) * ompicc_local_size(1))
#define ompicc_team_thread() ompicc_local_id(0)
#define ompicc_team_size() 32u
#else
#define OMPICC_LINEAR(id, size) ((id(2) * size(1) + id(1)) * size(0) + id(0))
#define ompicc_team_slot() 0u
#define ompicc_team_id() OMPICC_LINEAR(ompicc_group_id, ompicc_group_count)
#define ompicc_team_count() (ompicc_group_count(0) * ompicc_group_count(1) * ompicc_group_count(2))
#define ompicc_team_thread() OMPICC_LINEAR(ompicc_local_id, ompicc_local_size)
#define ompicc_team_size()                                                                         \
    (OMPICC_FULL_GROUP ? 256u : ompicc_local_size(0) * ompicc_local_size(1) * ompicc_local_size(2))
#endif

#line 10 "benchmarks/workloads/heat3d.c"
static __device__ __forceinline__ void step_l10_(int n, double *OMPICC_RESTRICT v,
                                                 double *OMPICC_RESTRICT u, unsigned long extent,
                                                 unsigned long extent_2, unsigned long extent_3,
                                                 unsigned long extent_4)
{
    int k_bound = n - 1;
    unsigned k_count = 1 < k_bound ? (unsigned)k_bound - 1u : 0u;
    int j_bound = n - 1;
    unsigned j_count = 1 < j_bound ? (unsigned)j_bound - 1u : 0u;
    int i_bound = n - 1;
    unsigned i_count = 1 < i_bound ? (unsigned)i_bound - 1u : 0u;
    if (!OMPICC_TILED || ompicc_stride(1) >= (ompicc_counter)j_count) {
        ompicc_counter k_iteration = ompicc_first(2, (ompicc_counter)k_count);
        ompicc_counter k_end = ompicc_end(2, (ompicc_counter)k_count);
        int k = (int)(1u + (unsigned)k_iteration);
        for (; k_iteration < k_end; k_iteration += ompicc_stride(2), k += (int)ompicc_stride(2)) {
            ompicc_counter j_iteration = ompicc_first(1, (ompicc_counter)j_count);
            ompicc_counter j_end = ompicc_end(1, (ompicc_counter)j_count);
            int j = (int)(1u + (unsigned)j_iteration);
            for (; j_iteration < j_end;
                 j_iteration += ompicc_stride(1), j += (int)ompicc_stride(1)) {
                ompicc_counter i_iteration = ompicc_first(0, (ompicc_counter)i_count);
                ompicc_counter i_end = ompicc_end(0, (ompicc_counter)i_count);
                int i = (int)(1u + (unsigned)i_iteration);
                for (; i_iteration < i_end;
                     i_iteration += ompicc_stride(0), i += (int)ompicc_stride(0)) {
#line 14
                    v[(ompicc_counter)k * ((ompicc_counter)extent_2 * (ompicc_counter)extent) +
                      (ompicc_counter)j * (ompicc_counter)extent + (ompicc_counter)i] =
                        0.4 * u[(ompicc_counter)k *
                                    ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                (ompicc_counter)j * (ompicc_counter)extent_3 + (ompicc_counter)i] +
                        0.1 * (u[(ompicc_counter)k *
                                     ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                 (ompicc_counter)j * (ompicc_counter)extent_3 +
                                 (ompicc_counter)(i - 1)] +
                               u[(ompicc_counter)k *
                                     ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                 (ompicc_counter)j * (ompicc_counter)extent_3 +
                                 (ompicc_counter)(i + 1)] +
                               u[(ompicc_counter)k *
                                     ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                 (ompicc_counter)(j - 1) * (ompicc_counter)extent_3 +
                                 (ompicc_counter)i] +
                               u[(ompicc_counter)k *
                                     ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                 (ompicc_counter)(j + 1) * (ompicc_counter)extent_3 +
                                 (ompicc_counter)i] +
                               u[(ompicc_counter)(k - 1) *
                                     ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                 (ompicc_counter)j * (ompicc_counter)extent_3 + (ompicc_counter)i] +
                               u[(ompicc_counter)(k + 1) *
                                     ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                 (ompicc_counter)j * (ompicc_counter)extent_3 + (ompicc_counter)i]);
                    if (OMPICC_ONE_PASS) {
                        break;
                    }
                }
                if (OMPICC_ONE_PASS) {
                    break;
                }
            }
            if (OMPICC_ONE_PASS) {
                break;
            }
        }
    } else {
#line 10
        ompicc_counter k_iteration = ompicc_first(2, (ompicc_counter)k_count);
        ompicc_counter k_end = ompicc_end(2, (ompicc_counter)k_count);
        int k = (int)(1u + (unsigned)k_iteration);
        for (; k_iteration < k_end; k_iteration += ompicc_stride(2), k += (int)ompicc_stride(2)) {
            for (ompicc_counter j_tile = ompicc_first(1, (ompicc_counter)j_count) * 4;
                 j_tile < (ompicc_counter)j_count; j_tile += ompicc_stride(1) * 4) {
                ompicc_counter i_iteration = ompicc_first(0, (ompicc_counter)i_count);
                ompicc_counter i_end = ompicc_end(0, (ompicc_counter)i_count);
                int i = (int)(1u + (unsigned)i_iteration);
                for (; i_iteration < i_end;
                     i_iteration += ompicc_stride(0), i += (int)ompicc_stride(0)) {
                    ompicc_counter iteration;
                    if (j_tile + 3 < (ompicc_counter)j_count) {
                        int j = (int)(1u + (unsigned)j_tile);
                        int j_2 = j;
#line 14
                        v[(ompicc_counter)k * ((ompicc_counter)extent_2 * (ompicc_counter)extent) +
                          (ompicc_counter)j_2 * (ompicc_counter)extent + (ompicc_counter)i] =
                            0.4 * u[(ompicc_counter)k *
                                        ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                    (ompicc_counter)j_2 * (ompicc_counter)extent_3 +
                                    (ompicc_counter)i] +
                            0.1 * (u[(ompicc_counter)k *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)j_2 * (ompicc_counter)extent_3 +
                                     (ompicc_counter)(i - 1)] +
                                   u[(ompicc_counter)k *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)j_2 * (ompicc_counter)extent_3 +
                                     (ompicc_counter)(i + 1)] +
                                   u[(ompicc_counter)k *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)(j_2 - 1) * (ompicc_counter)extent_3 +
                                     (ompicc_counter)i] +
                                   u[(ompicc_counter)k *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)(j_2 + 1) * (ompicc_counter)extent_3 +
                                     (ompicc_counter)i] +
                                   u[(ompicc_counter)(k - 1) *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)j_2 * (ompicc_counter)extent_3 +
                                     (ompicc_counter)i] +
                                   u[(ompicc_counter)(k + 1) *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)j_2 * (ompicc_counter)extent_3 +
                                     (ompicc_counter)i]);
#line 10
                        int j_3 = j + 1;
#line 14
                        v[(ompicc_counter)k * ((ompicc_counter)extent_2 * (ompicc_counter)extent) +
                          (ompicc_counter)j_3 * (ompicc_counter)extent + (ompicc_counter)i] =
                            0.4 * u[(ompicc_counter)k *
                                        ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                    (ompicc_counter)j_3 * (ompicc_counter)extent_3 +
                                    (ompicc_counter)i] +
                            0.1 * (u[(ompicc_counter)k *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)j_3 * (ompicc_counter)extent_3 +
                                     (ompicc_counter)(i - 1)] +
                                   u[(ompicc_counter)k *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)j_3 * (ompicc_counter)extent_3 +
                                     (ompicc_counter)(i + 1)] +
                                   u[(ompicc_counter)k *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)(j_3 - 1) * (ompicc_counter)extent_3 +
                                     (ompicc_counter)i] +
                                   u[(ompicc_counter)k *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)(j_3 + 1) * (ompicc_counter)extent_3 +
                                     (ompicc_counter)i] +
                                   u[(ompicc_counter)(k - 1) *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)j_3 * (ompicc_counter)extent_3 +
                                     (ompicc_counter)i] +
                                   u[(ompicc_counter)(k + 1) *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)j_3 * (ompicc_counter)extent_3 +
                                     (ompicc_counter)i]);
#line 10
                        int j_4 = j + 2;
#line 14
                        v[(ompicc_counter)k * ((ompicc_counter)extent_2 * (ompicc_counter)extent) +
                          (ompicc_counter)j_4 * (ompicc_counter)extent + (ompicc_counter)i] =
                            0.4 * u[(ompicc_counter)k *
                                        ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                    (ompicc_counter)j_4 * (ompicc_counter)extent_3 +
                                    (ompicc_counter)i] +
                            0.1 * (u[(ompicc_counter)k *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)j_4 * (ompicc_counter)extent_3 +
                                     (ompicc_counter)(i - 1)] +
                                   u[(ompicc_counter)k *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)j_4 * (ompicc_counter)extent_3 +
                                     (ompicc_counter)(i + 1)] +
                                   u[(ompicc_counter)k *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)(j_4 - 1) * (ompicc_counter)extent_3 +
                                     (ompicc_counter)i] +
                                   u[(ompicc_counter)k *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)(j_4 + 1) * (ompicc_counter)extent_3 +
                                     (ompicc_counter)i] +
                                   u[(ompicc_counter)(k - 1) *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)j_4 * (ompicc_counter)extent_3 +
                                     (ompicc_counter)i] +
                                   u[(ompicc_counter)(k + 1) *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)j_4 * (ompicc_counter)extent_3 +
                                     (ompicc_counter)i]);
#line 10
                        int j_5 = j + 3;
#line 14
                        v[(ompicc_counter)k * ((ompicc_counter)extent_2 * (ompicc_counter)extent) +
                          (ompicc_counter)j_5 * (ompicc_counter)extent + (ompicc_counter)i] =
                            0.4 * u[(ompicc_counter)k *
                                        ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                    (ompicc_counter)j_5 * (ompicc_counter)extent_3 +
                                    (ompicc_counter)i] +
                            0.1 * (u[(ompicc_counter)k *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)j_5 * (ompicc_counter)extent_3 +
                                     (ompicc_counter)(i - 1)] +
                                   u[(ompicc_counter)k *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)j_5 * (ompicc_counter)extent_3 +
                                     (ompicc_counter)(i + 1)] +
                                   u[(ompicc_counter)k *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)(j_5 - 1) * (ompicc_counter)extent_3 +
                                     (ompicc_counter)i] +
                                   u[(ompicc_counter)k *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)(j_5 + 1) * (ompicc_counter)extent_3 +
                                     (ompicc_counter)i] +
                                   u[(ompicc_counter)(k - 1) *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)j_5 * (ompicc_counter)extent_3 +
                                     (ompicc_counter)i] +
                                   u[(ompicc_counter)(k + 1) *
                                         ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                     (ompicc_counter)j_5 * (ompicc_counter)extent_3 +
                                     (ompicc_counter)i]);
                    } else {
#line 10
                        iteration = j_tile;
#pragma unroll 1
                        for (; iteration < (ompicc_counter)j_count; iteration++) {
                            int j = (int)(1u + (unsigned)iteration);
                            v[(ompicc_counter)k *
                                  ((ompicc_counter)extent_2 * (ompicc_counter)extent) +
                              (ompicc_counter)j * (ompicc_counter)extent + (ompicc_counter)i] =
                                0.4 * u[(ompicc_counter)k *
                                            ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                        (ompicc_counter)j * (ompicc_counter)extent_3 +
                                        (ompicc_counter)i] +
                                0.1 * (u[(ompicc_counter)k *
                                             ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                         (ompicc_counter)j * (ompicc_counter)extent_3 +
                                         (ompicc_counter)(i - 1)] +
                                       u[(ompicc_counter)k *
                                             ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                         (ompicc_counter)j * (ompicc_counter)extent_3 +
                                         (ompicc_counter)(i + 1)] +
                                       u[(ompicc_counter)k *
                                             ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                         (ompicc_counter)(j - 1) * (ompicc_counter)extent_3 +
                                         (ompicc_counter)i] +
                                       u[(ompicc_counter)k *
                                             ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                         (ompicc_counter)(j + 1) * (ompicc_counter)extent_3 +
                                         (ompicc_counter)i] +
                                       u[(ompicc_counter)(k - 1) *
                                             ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                         (ompicc_counter)j * (ompicc_counter)extent_3 +
                                         (ompicc_counter)i] +
                                       u[(ompicc_counter)(k + 1) *
                                             ((ompicc_counter)extent_4 * (ompicc_counter)extent_3) +
                                         (ompicc_counter)j * (ompicc_counter)extent_3 +
                                         (ompicc_counter)i]);
                        }
                    }
                    if (OMPICC_ONE_PASS) {
                        break;
                    }
                }
                if (OMPICC_ONE_PASS) {
                    break;
                }
            }
            if (OMPICC_ONE_PASS) {
                break;
            }
        }
    }
}

extern "C" __global__ void step_l10(unsigned long state, unsigned long symbols,
                                    unsigned long scratch, unsigned long team_bytes,
                                    unsigned long stacks, unsigned long stack_bytes,
                                    unsigned long thread_limit, unsigned long n,
                                    double *OMPICC_RESTRICT v, double *OMPICC_RESTRICT u,
                                    unsigned long extent, unsigned long extent_2,
                                    unsigned long extent_3, unsigned long extent_4)
{
    step_l10_((int)n, v, u, extent, extent_2, extent_3, extent_4);
}
