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

#line 6 "benchmarks/workloads/gemm.c"
static __device__ __forceinline__ void gemm_l6_(int n, float *OMPICC_RESTRICT c,
                                                float *OMPICC_RESTRICT a, float *OMPICC_RESTRICT b)
{
    int i_bound = n;
    unsigned i_count = 0 < i_bound ? (unsigned)i_bound : 0u;
    int j_bound = n;
    unsigned j_count = 0 < j_bound ? (unsigned)j_bound : 0u;
    if (!OMPICC_TILED) {
        ompicc_counter i_iteration = ompicc_first(1, (ompicc_counter)i_count);
        ompicc_counter i_end = ompicc_end(1, (ompicc_counter)i_count);
        int i = (int)i_iteration;
        for (; i_iteration < i_end; i_iteration += ompicc_stride(1), i += (int)ompicc_stride(1)) {
            ompicc_counter j_iteration = ompicc_first(0, (ompicc_counter)j_count);
            ompicc_counter j_end = ompicc_end(0, (ompicc_counter)j_count);
            int j = (int)j_iteration;
            for (; j_iteration < j_end;
                 j_iteration += ompicc_stride(0), j += (int)ompicc_stride(0)) {
#line 9
                c[i * n + j] = 0.0f;
                for (int k = 0; k < n; k++) {
                    c[i * n + j] += a[i * n + k] * b[k * n + j];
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
#line 6
        for (ompicc_counter i_tile = ompicc_first(1, (ompicc_counter)i_count) * 8;
             i_tile < (ompicc_counter)i_count; i_tile += ompicc_stride(1) * 8) {
            for (ompicc_counter j_tile =
                     (ompicc_counter)ompicc_group_id(0) * (ompicc_counter)ompicc_local_size(0) * 4 +
                     (ompicc_counter)ompicc_local_id(0);
                 j_tile < (ompicc_counter)j_count; j_tile += ompicc_stride(0) * 4) {
                int j = (int)j_tile;
                int is_valid =
                    j_tile + (ompicc_counter)ompicc_local_size(0) < (ompicc_counter)j_count;
                int j_2 = is_valid ? j + (int)ompicc_local_size(0) : j;
                int is_valid_2 =
                    j_tile + (ompicc_counter)(2u * ompicc_local_size(0)) < (ompicc_counter)j_count;
                int j_3 = is_valid_2 ? j + 2 * (int)ompicc_local_size(0) : j;
                int is_valid_3 =
                    j_tile + (ompicc_counter)(3u * ompicc_local_size(0)) < (ompicc_counter)j_count;
                int j_4 = is_valid_3 ? j + 3 * (int)ompicc_local_size(0) : j;
                int i = (int)i_tile;
                int is_valid_4 = i_tile + 1 < (ompicc_counter)i_count;
                int i_2 = is_valid_4 ? i + 1 : i;
                int is_valid_5 = i_tile + 2 < (ompicc_counter)i_count;
                int i_3 = is_valid_5 ? i + 2 : i;
                int is_valid_6 = i_tile + 3 < (ompicc_counter)i_count;
                int i_4 = is_valid_6 ? i + 3 : i;
                int is_valid_7 = i_tile + 4 < (ompicc_counter)i_count;
                int i_5 = is_valid_7 ? i + 4 : i;
                int is_valid_8 = i_tile + 5 < (ompicc_counter)i_count;
                int i_6 = is_valid_8 ? i + 5 : i;
                int is_valid_9 = i_tile + 6 < (ompicc_counter)i_count;
                int i_7 = is_valid_9 ? i + 6 : i;
                int is_valid_10 = i_tile + 7 < (ompicc_counter)i_count;
                int i_8 = is_valid_10 ? i + 7 : i;
                float c_2;
                float c_3;
                float c_4;
                float c_5;
                float c_6;
                float c_7;
                float c_8;
                float c_9;
                float c_10;
                float c_11;
                float c_12;
                float c_13;
                float c_14;
                float c_15;
                float c_16;
                float c_17;
                float c_18;
                float c_19;
                float c_20;
                float c_21;
                float c_22;
                float c_23;
                float c_24;
                float c_25;
                float c_26;
                float c_27;
                float c_28;
                float c_29;
                float c_30;
                float c_31;
                float c_32;
                float c_33;
#line 9
                c_2 = 0.0f;
                c_3 = 0.0f;
                c_4 = 0.0f;
                c_5 = 0.0f;
                c_6 = 0.0f;
                c_7 = 0.0f;
                c_8 = 0.0f;
                c_9 = 0.0f;
                c_10 = 0.0f;
                c_11 = 0.0f;
                c_12 = 0.0f;
                c_13 = 0.0f;
                c_14 = 0.0f;
                c_15 = 0.0f;
                c_16 = 0.0f;
                c_17 = 0.0f;
                c_18 = 0.0f;
                c_19 = 0.0f;
                c_20 = 0.0f;
                c_21 = 0.0f;
                c_22 = 0.0f;
                c_23 = 0.0f;
                c_24 = 0.0f;
                c_25 = 0.0f;
                c_26 = 0.0f;
                c_27 = 0.0f;
                c_28 = 0.0f;
                c_29 = 0.0f;
                c_30 = 0.0f;
                c_31 = 0.0f;
                c_32 = 0.0f;
                c_33 = 0.0f;
#pragma unroll 4
#line 10
                for (int k = 0; k < n; k++) {
                    c_2 += a[i * n + k] * b[k * n + j];
                    c_3 += a[i * n + k] * b[k * n + j_2];
                    c_4 += a[i * n + k] * b[k * n + j_3];
                    c_5 += a[i * n + k] * b[k * n + j_4];
                    c_6 += a[i_2 * n + k] * b[k * n + j];
                    c_7 += a[i_2 * n + k] * b[k * n + j_2];
                    c_8 += a[i_2 * n + k] * b[k * n + j_3];
                    c_9 += a[i_2 * n + k] * b[k * n + j_4];
                    c_10 += a[i_3 * n + k] * b[k * n + j];
                    c_11 += a[i_3 * n + k] * b[k * n + j_2];
                    c_12 += a[i_3 * n + k] * b[k * n + j_3];
                    c_13 += a[i_3 * n + k] * b[k * n + j_4];
                    c_14 += a[i_4 * n + k] * b[k * n + j];
                    c_15 += a[i_4 * n + k] * b[k * n + j_2];
                    c_16 += a[i_4 * n + k] * b[k * n + j_3];
                    c_17 += a[i_4 * n + k] * b[k * n + j_4];
                    c_18 += a[i_5 * n + k] * b[k * n + j];
                    c_19 += a[i_5 * n + k] * b[k * n + j_2];
                    c_20 += a[i_5 * n + k] * b[k * n + j_3];
                    c_21 += a[i_5 * n + k] * b[k * n + j_4];
                    c_22 += a[i_6 * n + k] * b[k * n + j];
                    c_23 += a[i_6 * n + k] * b[k * n + j_2];
                    c_24 += a[i_6 * n + k] * b[k * n + j_3];
                    c_25 += a[i_6 * n + k] * b[k * n + j_4];
                    c_26 += a[i_7 * n + k] * b[k * n + j];
                    c_27 += a[i_7 * n + k] * b[k * n + j_2];
                    c_28 += a[i_7 * n + k] * b[k * n + j_3];
                    c_29 += a[i_7 * n + k] * b[k * n + j_4];
                    c_30 += a[i_8 * n + k] * b[k * n + j];
                    c_31 += a[i_8 * n + k] * b[k * n + j_2];
                    c_32 += a[i_8 * n + k] * b[k * n + j_3];
                    c_33 += a[i_8 * n + k] * b[k * n + j_4];
                }
#line 10
                c[i * n + j] = c_2;
#line 6
                if (is_valid) {
#line 10
                    c[i * n + j_2] = c_3;
                }
#line 6
                if (is_valid_2) {
#line 10
                    c[i * n + j_3] = c_4;
                }
#line 6
                if (is_valid_3) {
#line 10
                    c[i * n + j_4] = c_5;
                }
#line 6
                if (is_valid_4) {
#line 10
                    c[i_2 * n + j] = c_6;
                }
#line 6
                if (is_valid && is_valid_4) {
#line 10
                    c[i_2 * n + j_2] = c_7;
                }
#line 6
                if (is_valid_2 && is_valid_4) {
#line 10
                    c[i_2 * n + j_3] = c_8;
                }
#line 6
                if (is_valid_3 && is_valid_4) {
#line 10
                    c[i_2 * n + j_4] = c_9;
                }
#line 6
                if (is_valid_5) {
#line 10
                    c[i_3 * n + j] = c_10;
                }
#line 6
                if (is_valid && is_valid_5) {
#line 10
                    c[i_3 * n + j_2] = c_11;
                }
#line 6
                if (is_valid_2 && is_valid_5) {
#line 10
                    c[i_3 * n + j_3] = c_12;
                }
#line 6
                if (is_valid_3 && is_valid_5) {
#line 10
                    c[i_3 * n + j_4] = c_13;
                }
#line 6
                if (is_valid_6) {
#line 10
                    c[i_4 * n + j] = c_14;
                }
#line 6
                if (is_valid && is_valid_6) {
#line 10
                    c[i_4 * n + j_2] = c_15;
                }
#line 6
                if (is_valid_2 && is_valid_6) {
#line 10
                    c[i_4 * n + j_3] = c_16;
                }
#line 6
                if (is_valid_3 && is_valid_6) {
#line 10
                    c[i_4 * n + j_4] = c_17;
                }
#line 6
                if (is_valid_7) {
#line 10
                    c[i_5 * n + j] = c_18;
                }
#line 6
                if (is_valid && is_valid_7) {
#line 10
                    c[i_5 * n + j_2] = c_19;
                }
#line 6
                if (is_valid_2 && is_valid_7) {
#line 10
                    c[i_5 * n + j_3] = c_20;
                }
#line 6
                if (is_valid_3 && is_valid_7) {
#line 10
                    c[i_5 * n + j_4] = c_21;
                }
#line 6
                if (is_valid_8) {
#line 10
                    c[i_6 * n + j] = c_22;
                }
#line 6
                if (is_valid && is_valid_8) {
#line 10
                    c[i_6 * n + j_2] = c_23;
                }
#line 6
                if (is_valid_2 && is_valid_8) {
#line 10
                    c[i_6 * n + j_3] = c_24;
                }
#line 6
                if (is_valid_3 && is_valid_8) {
#line 10
                    c[i_6 * n + j_4] = c_25;
                }
#line 6
                if (is_valid_9) {
#line 10
                    c[i_7 * n + j] = c_26;
                }
#line 6
                if (is_valid && is_valid_9) {
#line 10
                    c[i_7 * n + j_2] = c_27;
                }
#line 6
                if (is_valid_2 && is_valid_9) {
#line 10
                    c[i_7 * n + j_3] = c_28;
                }
#line 6
                if (is_valid_3 && is_valid_9) {
#line 10
                    c[i_7 * n + j_4] = c_29;
                }
#line 6
                if (is_valid_10) {
#line 10
                    c[i_8 * n + j] = c_30;
                }
#line 6
                if (is_valid && is_valid_10) {
#line 10
                    c[i_8 * n + j_2] = c_31;
                }
#line 6
                if (is_valid_2 && is_valid_10) {
#line 10
                    c[i_8 * n + j_3] = c_32;
                }
#line 6
                if (is_valid_3 && is_valid_10) {
#line 10
                    c[i_8 * n + j_4] = c_33;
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

extern "C" __global__ void gemm_l6(unsigned long state, unsigned long symbols,
                                   unsigned long scratch, unsigned long team_bytes,
                                   unsigned long stacks, unsigned long stack_bytes,
                                   unsigned long thread_limit, unsigned long n,
                                   float *OMPICC_RESTRICT c, float *OMPICC_RESTRICT a,
                                   float *OMPICC_RESTRICT b)
{
    gemm_l6_((int)n, c, a, b);
}
