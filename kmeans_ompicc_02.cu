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

#define ompicc_bits_of_float(value) __float_as_uint(value)
#define ompicc_float_of_bits(bits) __uint_as_float(bits)

#line 23 "benchmarks/more/formulas.h"
static __device__ float squared_distance_(float *point, float *centre)
{
    float sum = 0.0f;
    for (int f = 0; f < 8; f++) {
        sum += (point[f] - centre[f]) * (point[f] - centre[f]);
    }
#line 28
    return sum;
}

#line 31 "benchmarks/more/formulas.h"
static __device__ int nearest_centre_(float *point, float *centres)
{
    int best = 0;
    float least = ompicc_float_of_bits(0x7f800000u);
    for (int c = 0; c < 32; c++) {
        float distance = squared_distance_(point, centres + (long)(c * 8));
        if (distance < least) {
            least = distance;
            best = c;
        }
    }
#line 40
    return best;
}

#line 6 "benchmarks/more/kmeans.c"
static __device__ __forceinline__ void assign_l6_(int n, int *OMPICC_RESTRICT owner,
                                                  float *OMPICC_RESTRICT points,
                                                  float *OMPICC_RESTRICT centres)
{
    int i_bound = n;
    unsigned i_count = 0 < i_bound ? (unsigned)i_bound : 0u;
    if (!OMPICC_TILED) {
        ompicc_counter i_iteration = ompicc_first(0, (ompicc_counter)i_count);
        ompicc_counter i_end = ompicc_end(0, (ompicc_counter)i_count);
        int i = (int)i_iteration;
        for (; i_iteration < i_end; i_iteration += ompicc_stride(0), i += (int)ompicc_stride(0)) {
#line 8
            owner[i] = nearest_centre_(points + (long)(i * 8), centres);
            if (OMPICC_ONE_PASS) {
                break;
            }
        }
    } else {
#line 6
        for (ompicc_counter i_tile =
                 (ompicc_counter)ompicc_group_id(0) * (ompicc_counter)ompicc_local_size(0) * 4 +
                 (ompicc_counter)ompicc_local_id(0);
             i_tile < (ompicc_counter)i_count; i_tile += ompicc_stride(0) * 4) {
            int i = (int)i_tile;
            int is_valid = i_tile + (ompicc_counter)ompicc_team_size() < (ompicc_counter)i_count;
            int i_2 = is_valid ? i + (int)ompicc_team_size() : i;
            int is_valid_2 =
                i_tile + (ompicc_counter)(2u * ompicc_team_size()) < (ompicc_counter)i_count;
            int i_3 = is_valid_2 ? i + 2 * (int)ompicc_team_size() : i;
            int is_valid_3 =
                i_tile + (ompicc_counter)(3u * ompicc_team_size()) < (ompicc_counter)i_count;
            int i_4 = is_valid_3 ? i + 3 * (int)ompicc_team_size() : i;
            int nearest_centre;
            int nearest_centre_2;
            int nearest_centre_3;
            int nearest_centre_4;
            float *point;
            float *point_2;
            float *point_3;
            float *point_4;
#line 8
            point = points + (long)(i * 8);
            point_2 = points + (long)(i_2 * 8);
            point_3 = points + (long)(i_3 * 8);
            point_4 = points + (long)(i_4 * 8);
            float *centres_2 = centres;
            int best;
            int best_2;
            int best_3;
            int best_4;
#line 33 "benchmarks/more/formulas.h"
            best = 0;
            best_2 = 0;
            best_3 = 0;
            best_4 = 0;
            float least;
            float least_2;
            float least_3;
            float least_4;
#line 34
            least = ompicc_float_of_bits(0x7f800000u);
            least_2 = ompicc_float_of_bits(0x7f800000u);
            least_3 = ompicc_float_of_bits(0x7f800000u);
            least_4 = ompicc_float_of_bits(0x7f800000u);
#line 35
            for (int c = 0; c < 32; c++) {
                float distance;
                float distance_2;
                float distance_3;
                float distance_4;
                float squared_distance;
                float squared_distance_2;
                float squared_distance_3;
                float squared_distance_4;
                float *point_5;
                float *point_6;
                float *point_7;
                float *point_8;
#line 36
                point_5 = point;
                point_6 = point_2;
                point_7 = point_3;
                point_8 = point_4;
                float *centre = centres_2 + (long)(c * 8);
                float sum;
                float sum_2;
                float sum_3;
                float sum_4;
#line 25
                sum = 0.0f;
                sum_2 = 0.0f;
                sum_3 = 0.0f;
                sum_4 = 0.0f;
#line 26
                for (int f = 0; f < 8; f++) {
                    sum += (point_5[f] - centre[f]) * (point_5[f] - centre[f]);
                    sum_2 += (point_6[f] - centre[f]) * (point_6[f] - centre[f]);
                    sum_3 += (point_7[f] - centre[f]) * (point_7[f] - centre[f]);
                    sum_4 += (point_8[f] - centre[f]) * (point_8[f] - centre[f]);
                }
#line 36
                squared_distance = sum;
                squared_distance_2 = sum_2;
                squared_distance_3 = sum_3;
                squared_distance_4 = sum_4;
                distance = squared_distance;
                distance_2 = squared_distance_2;
                distance_3 = squared_distance_3;
                distance_4 = squared_distance_4;
#line 37
                if (distance < least) {
                    least = distance;
                    best = c;
                }
#line 37
                if (distance_2 < least_2) {
                    least_2 = distance_2;
                    best_2 = c;
                }
#line 37
                if (distance_3 < least_3) {
                    least_3 = distance_3;
                    best_3 = c;
                }
#line 37
                if (distance_4 < least_4) {
                    least_4 = distance_4;
                    best_4 = c;
                }
            }
#line 8 "benchmarks/more/kmeans.c"
            nearest_centre = best;
            nearest_centre_2 = best_2;
            nearest_centre_3 = best_3;
            nearest_centre_4 = best_4;
            owner[i] = nearest_centre;
#line 6
            if (is_valid) {
#line 8
                owner[i_2] = nearest_centre_2;
            }
#line 6
            if (is_valid_2) {
#line 8
                owner[i_3] = nearest_centre_3;
            }
#line 6
            if (is_valid_3) {
#line 8
                owner[i_4] = nearest_centre_4;
            }
            if (OMPICC_ONE_PASS) {
                break;
            }
        }
    }
}

extern "C" __global__ void assign_l6(unsigned long state, unsigned long symbols,
                                     unsigned long scratch, unsigned long team_bytes,
                                     unsigned long stacks, unsigned long stack_bytes,
                                     unsigned long thread_limit, unsigned long n,
                                     int *OMPICC_RESTRICT owner, float *OMPICC_RESTRICT points,
                                     float *OMPICC_RESTRICT centres)
{
    assign_l6_((int)n, owner, points, centres);
}
