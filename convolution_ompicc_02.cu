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

#line 12 "benchmarks/more/formulas.h"
static __device__ float convolved_(int n, float *image, float *weights, int y, int x)
{
    float sum = 0.0f;
    for (int dy = -2; dy <= 2; dy++) {
        for (int dx = -2; dx <= 2; dx++) {
            sum += weights[(dy + 2) * 5 + dx + 2] * image[(y + dy) * n + x + dx];
        }
    }
#line 18
    return sum;
}

#line 6 "benchmarks/more/convolution.c"
static __device__ __forceinline__ void filter_l6_(int n, float *OMPICC_RESTRICT out,
                                                  float *OMPICC_RESTRICT image,
                                                  float *OMPICC_RESTRICT weights)
{
    int y_bound = n - 2;
    unsigned y_count = 2 < y_bound ? (unsigned)y_bound - 2u : 0u;
    int x_bound = n - 2;
    unsigned x_count = 2 < x_bound ? (unsigned)x_bound - 2u : 0u;
    if (!OMPICC_TILED) {
        ompicc_counter y_iteration = ompicc_first(1, (ompicc_counter)y_count);
        ompicc_counter y_end = ompicc_end(1, (ompicc_counter)y_count);
        int y = (int)(2u + (unsigned)y_iteration);
        for (; y_iteration < y_end; y_iteration += ompicc_stride(1), y += (int)ompicc_stride(1)) {
            ompicc_counter x_iteration = ompicc_first(0, (ompicc_counter)x_count);
            ompicc_counter x_end = ompicc_end(0, (ompicc_counter)x_count);
            int x = (int)(2u + (unsigned)x_iteration);
            for (; x_iteration < x_end;
                 x_iteration += ompicc_stride(0), x += (int)ompicc_stride(0)) {
#line 9
                out[y * n + x] = convolved_(n, image, weights, y, x);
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
        for (ompicc_counter y_tile = ompicc_first(1, (ompicc_counter)y_count) * 8;
             y_tile < (ompicc_counter)y_count; y_tile += ompicc_stride(1) * 8) {
            for (ompicc_counter x_tile =
                     (ompicc_counter)ompicc_group_id(0) * (ompicc_counter)ompicc_local_size(0) * 4 +
                     (ompicc_counter)ompicc_local_id(0);
                 x_tile < (ompicc_counter)x_count; x_tile += ompicc_stride(0) * 4) {
                int x = (int)(2u + (unsigned)x_tile);
                int is_valid =
                    x_tile + (ompicc_counter)ompicc_local_size(0) < (ompicc_counter)x_count;
                int x_2 = is_valid ? x + (int)ompicc_local_size(0) : x;
                int is_valid_2 =
                    x_tile + (ompicc_counter)(2u * ompicc_local_size(0)) < (ompicc_counter)x_count;
                int x_3 = is_valid_2 ? x + 2 * (int)ompicc_local_size(0) : x;
                int is_valid_3 =
                    x_tile + (ompicc_counter)(3u * ompicc_local_size(0)) < (ompicc_counter)x_count;
                int x_4 = is_valid_3 ? x + 3 * (int)ompicc_local_size(0) : x;
                int y = (int)(2u + (unsigned)y_tile);
                int is_valid_4 = y_tile + 1 < (ompicc_counter)y_count;
                int y_2 = is_valid_4 ? y + 1 : y;
                int is_valid_5 = y_tile + 2 < (ompicc_counter)y_count;
                int y_3 = is_valid_5 ? y + 2 : y;
                int is_valid_6 = y_tile + 3 < (ompicc_counter)y_count;
                int y_4 = is_valid_6 ? y + 3 : y;
                int is_valid_7 = y_tile + 4 < (ompicc_counter)y_count;
                int y_5 = is_valid_7 ? y + 4 : y;
                int is_valid_8 = y_tile + 5 < (ompicc_counter)y_count;
                int y_6 = is_valid_8 ? y + 5 : y;
                int is_valid_9 = y_tile + 6 < (ompicc_counter)y_count;
                int y_7 = is_valid_9 ? y + 6 : y;
                int is_valid_10 = y_tile + 7 < (ompicc_counter)y_count;
                int y_8 = is_valid_10 ? y + 7 : y;
                float convolved;
                float convolved_2;
                float convolved_3;
                float convolved_4;
                float convolved_5;
                float convolved_6;
                float convolved_7;
                float convolved_8;
                float convolved_9;
                float convolved_10;
                float convolved_11;
                float convolved_12;
                float convolved_13;
                float convolved_14;
                float convolved_15;
                float convolved_16;
                float convolved_17;
                float convolved_18;
                float convolved_19;
                float convolved_20;
                float convolved_21;
                float convolved_22;
                float convolved_23;
                float convolved_24;
                float convolved_25;
                float convolved_26;
                float convolved_27;
                float convolved_28;
                float convolved_29;
                float convolved_30;
                float convolved_31;
                float convolved_32;
#line 9
                int n_2 = n;
                float *image_2 = image;
                float *weights_2 = weights;
                int y_9;
                int y_10;
                int y_11;
                int y_12;
                int y_13;
                int y_14;
                int y_15;
                int y_16;
                int y_17;
                int y_18;
                int y_19;
                int y_20;
                int y_21;
                int y_22;
                int y_23;
                int y_24;
                int y_25;
                int y_26;
                int y_27;
                int y_28;
                int y_29;
                int y_30;
                int y_31;
                int y_32;
                int y_33;
                int y_34;
                int y_35;
                int y_36;
                int y_37;
                int y_38;
                int y_39;
                int y_40;
                y_9 = y;
                y_10 = y;
                y_11 = y;
                y_12 = y;
                y_13 = y_2;
                y_14 = y_2;
                y_15 = y_2;
                y_16 = y_2;
                y_17 = y_3;
                y_18 = y_3;
                y_19 = y_3;
                y_20 = y_3;
                y_21 = y_4;
                y_22 = y_4;
                y_23 = y_4;
                y_24 = y_4;
                y_25 = y_5;
                y_26 = y_5;
                y_27 = y_5;
                y_28 = y_5;
                y_29 = y_6;
                y_30 = y_6;
                y_31 = y_6;
                y_32 = y_6;
                y_33 = y_7;
                y_34 = y_7;
                y_35 = y_7;
                y_36 = y_7;
                y_37 = y_8;
                y_38 = y_8;
                y_39 = y_8;
                y_40 = y_8;
                int x_5;
                int x_6;
                int x_7;
                int x_8;
                int x_9;
                int x_10;
                int x_11;
                int x_12;
                int x_13;
                int x_14;
                int x_15;
                int x_16;
                int x_17;
                int x_18;
                int x_19;
                int x_20;
                int x_21;
                int x_22;
                int x_23;
                int x_24;
                int x_25;
                int x_26;
                int x_27;
                int x_28;
                int x_29;
                int x_30;
                int x_31;
                int x_32;
                int x_33;
                int x_34;
                int x_35;
                int x_36;
                x_5 = x;
                x_6 = x_2;
                x_7 = x_3;
                x_8 = x_4;
                x_9 = x;
                x_10 = x_2;
                x_11 = x_3;
                x_12 = x_4;
                x_13 = x;
                x_14 = x_2;
                x_15 = x_3;
                x_16 = x_4;
                x_17 = x;
                x_18 = x_2;
                x_19 = x_3;
                x_20 = x_4;
                x_21 = x;
                x_22 = x_2;
                x_23 = x_3;
                x_24 = x_4;
                x_25 = x;
                x_26 = x_2;
                x_27 = x_3;
                x_28 = x_4;
                x_29 = x;
                x_30 = x_2;
                x_31 = x_3;
                x_32 = x_4;
                x_33 = x;
                x_34 = x_2;
                x_35 = x_3;
                x_36 = x_4;
                float sum;
                float sum_2;
                float sum_3;
                float sum_4;
                float sum_5;
                float sum_6;
                float sum_7;
                float sum_8;
                float sum_9;
                float sum_10;
                float sum_11;
                float sum_12;
                float sum_13;
                float sum_14;
                float sum_15;
                float sum_16;
                float sum_17;
                float sum_18;
                float sum_19;
                float sum_20;
                float sum_21;
                float sum_22;
                float sum_23;
                float sum_24;
                float sum_25;
                float sum_26;
                float sum_27;
                float sum_28;
                float sum_29;
                float sum_30;
                float sum_31;
                float sum_32;
#line 14 "benchmarks/more/formulas.h"
                sum = 0.0f;
                sum_2 = 0.0f;
                sum_3 = 0.0f;
                sum_4 = 0.0f;
                sum_5 = 0.0f;
                sum_6 = 0.0f;
                sum_7 = 0.0f;
                sum_8 = 0.0f;
                sum_9 = 0.0f;
                sum_10 = 0.0f;
                sum_11 = 0.0f;
                sum_12 = 0.0f;
                sum_13 = 0.0f;
                sum_14 = 0.0f;
                sum_15 = 0.0f;
                sum_16 = 0.0f;
                sum_17 = 0.0f;
                sum_18 = 0.0f;
                sum_19 = 0.0f;
                sum_20 = 0.0f;
                sum_21 = 0.0f;
                sum_22 = 0.0f;
                sum_23 = 0.0f;
                sum_24 = 0.0f;
                sum_25 = 0.0f;
                sum_26 = 0.0f;
                sum_27 = 0.0f;
                sum_28 = 0.0f;
                sum_29 = 0.0f;
                sum_30 = 0.0f;
                sum_31 = 0.0f;
                sum_32 = 0.0f;
#line 15
                for (int dy = -2; dy <= 2; dy++) {
#pragma unroll 4
#line 16
                    for (int dx = -2; dx <= 2; dx++) {
                        sum +=
                            weights_2[(dy + 2) * 5 + dx + 2] * image_2[(y_9 + dy) * n_2 + x_5 + dx];
                        sum_2 += weights_2[(dy + 2) * 5 + dx + 2] *
                                 image_2[(y_10 + dy) * n_2 + x_6 + dx];
                        sum_3 += weights_2[(dy + 2) * 5 + dx + 2] *
                                 image_2[(y_11 + dy) * n_2 + x_7 + dx];
                        sum_4 += weights_2[(dy + 2) * 5 + dx + 2] *
                                 image_2[(y_12 + dy) * n_2 + x_8 + dx];
                        sum_5 += weights_2[(dy + 2) * 5 + dx + 2] *
                                 image_2[(y_13 + dy) * n_2 + x_9 + dx];
                        sum_6 += weights_2[(dy + 2) * 5 + dx + 2] *
                                 image_2[(y_14 + dy) * n_2 + x_10 + dx];
                        sum_7 += weights_2[(dy + 2) * 5 + dx + 2] *
                                 image_2[(y_15 + dy) * n_2 + x_11 + dx];
                        sum_8 += weights_2[(dy + 2) * 5 + dx + 2] *
                                 image_2[(y_16 + dy) * n_2 + x_12 + dx];
                        sum_9 += weights_2[(dy + 2) * 5 + dx + 2] *
                                 image_2[(y_17 + dy) * n_2 + x_13 + dx];
                        sum_10 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_18 + dy) * n_2 + x_14 + dx];
                        sum_11 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_19 + dy) * n_2 + x_15 + dx];
                        sum_12 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_20 + dy) * n_2 + x_16 + dx];
                        sum_13 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_21 + dy) * n_2 + x_17 + dx];
                        sum_14 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_22 + dy) * n_2 + x_18 + dx];
                        sum_15 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_23 + dy) * n_2 + x_19 + dx];
                        sum_16 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_24 + dy) * n_2 + x_20 + dx];
                        sum_17 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_25 + dy) * n_2 + x_21 + dx];
                        sum_18 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_26 + dy) * n_2 + x_22 + dx];
                        sum_19 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_27 + dy) * n_2 + x_23 + dx];
                        sum_20 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_28 + dy) * n_2 + x_24 + dx];
                        sum_21 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_29 + dy) * n_2 + x_25 + dx];
                        sum_22 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_30 + dy) * n_2 + x_26 + dx];
                        sum_23 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_31 + dy) * n_2 + x_27 + dx];
                        sum_24 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_32 + dy) * n_2 + x_28 + dx];
                        sum_25 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_33 + dy) * n_2 + x_29 + dx];
                        sum_26 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_34 + dy) * n_2 + x_30 + dx];
                        sum_27 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_35 + dy) * n_2 + x_31 + dx];
                        sum_28 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_36 + dy) * n_2 + x_32 + dx];
                        sum_29 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_37 + dy) * n_2 + x_33 + dx];
                        sum_30 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_38 + dy) * n_2 + x_34 + dx];
                        sum_31 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_39 + dy) * n_2 + x_35 + dx];
                        sum_32 += weights_2[(dy + 2) * 5 + dx + 2] *
                                  image_2[(y_40 + dy) * n_2 + x_36 + dx];
                    }
                }
#line 9 "benchmarks/more/convolution.c"
                convolved = sum;
                convolved_2 = sum_2;
                convolved_3 = sum_3;
                convolved_4 = sum_4;
                convolved_5 = sum_5;
                convolved_6 = sum_6;
                convolved_7 = sum_7;
                convolved_8 = sum_8;
                convolved_9 = sum_9;
                convolved_10 = sum_10;
                convolved_11 = sum_11;
                convolved_12 = sum_12;
                convolved_13 = sum_13;
                convolved_14 = sum_14;
                convolved_15 = sum_15;
                convolved_16 = sum_16;
                convolved_17 = sum_17;
                convolved_18 = sum_18;
                convolved_19 = sum_19;
                convolved_20 = sum_20;
                convolved_21 = sum_21;
                convolved_22 = sum_22;
                convolved_23 = sum_23;
                convolved_24 = sum_24;
                convolved_25 = sum_25;
                convolved_26 = sum_26;
                convolved_27 = sum_27;
                convolved_28 = sum_28;
                convolved_29 = sum_29;
                convolved_30 = sum_30;
                convolved_31 = sum_31;
                convolved_32 = sum_32;
                out[y * n + x] = convolved;
#line 6
                if (is_valid) {
#line 9
                    out[y * n + x_2] = convolved_2;
                }
#line 6
                if (is_valid_2) {
#line 9
                    out[y * n + x_3] = convolved_3;
                }
#line 6
                if (is_valid_3) {
#line 9
                    out[y * n + x_4] = convolved_4;
                }
#line 6
                if (is_valid_4) {
#line 9
                    out[y_2 * n + x] = convolved_5;
                }
#line 6
                if (is_valid && is_valid_4) {
#line 9
                    out[y_2 * n + x_2] = convolved_6;
                }
#line 6
                if (is_valid_2 && is_valid_4) {
#line 9
                    out[y_2 * n + x_3] = convolved_7;
                }
#line 6
                if (is_valid_3 && is_valid_4) {
#line 9
                    out[y_2 * n + x_4] = convolved_8;
                }
#line 6
                if (is_valid_5) {
#line 9
                    out[y_3 * n + x] = convolved_9;
                }
#line 6
                if (is_valid && is_valid_5) {
#line 9
                    out[y_3 * n + x_2] = convolved_10;
                }
#line 6
                if (is_valid_2 && is_valid_5) {
#line 9
                    out[y_3 * n + x_3] = convolved_11;
                }
#line 6
                if (is_valid_3 && is_valid_5) {
#line 9
                    out[y_3 * n + x_4] = convolved_12;
                }
#line 6
                if (is_valid_6) {
#line 9
                    out[y_4 * n + x] = convolved_13;
                }
#line 6
                if (is_valid && is_valid_6) {
#line 9
                    out[y_4 * n + x_2] = convolved_14;
                }
#line 6
                if (is_valid_2 && is_valid_6) {
#line 9
                    out[y_4 * n + x_3] = convolved_15;
                }
#line 6
                if (is_valid_3 && is_valid_6) {
#line 9
                    out[y_4 * n + x_4] = convolved_16;
                }
#line 6
                if (is_valid_7) {
#line 9
                    out[y_5 * n + x] = convolved_17;
                }
#line 6
                if (is_valid && is_valid_7) {
#line 9
                    out[y_5 * n + x_2] = convolved_18;
                }
#line 6
                if (is_valid_2 && is_valid_7) {
#line 9
                    out[y_5 * n + x_3] = convolved_19;
                }
#line 6
                if (is_valid_3 && is_valid_7) {
#line 9
                    out[y_5 * n + x_4] = convolved_20;
                }
#line 6
                if (is_valid_8) {
#line 9
                    out[y_6 * n + x] = convolved_21;
                }
#line 6
                if (is_valid && is_valid_8) {
#line 9
                    out[y_6 * n + x_2] = convolved_22;
                }
#line 6
                if (is_valid_2 && is_valid_8) {
#line 9
                    out[y_6 * n + x_3] = convolved_23;
                }
#line 6
                if (is_valid_3 && is_valid_8) {
#line 9
                    out[y_6 * n + x_4] = convolved_24;
                }
#line 6
                if (is_valid_9) {
#line 9
                    out[y_7 * n + x] = convolved_25;
                }
#line 6
                if (is_valid && is_valid_9) {
#line 9
                    out[y_7 * n + x_2] = convolved_26;
                }
#line 6
                if (is_valid_2 && is_valid_9) {
#line 9
                    out[y_7 * n + x_3] = convolved_27;
                }
#line 6
                if (is_valid_3 && is_valid_9) {
#line 9
                    out[y_7 * n + x_4] = convolved_28;
                }
#line 6
                if (is_valid_10) {
#line 9
                    out[y_8 * n + x] = convolved_29;
                }
#line 6
                if (is_valid && is_valid_10) {
#line 9
                    out[y_8 * n + x_2] = convolved_30;
                }
#line 6
                if (is_valid_2 && is_valid_10) {
#line 9
                    out[y_8 * n + x_3] = convolved_31;
                }
#line 6
                if (is_valid_3 && is_valid_10) {
#line 9
                    out[y_8 * n + x_4] = convolved_32;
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

extern "C" __global__ void filter_l6(unsigned long state, unsigned long symbols,
                                     unsigned long scratch, unsigned long team_bytes,
                                     unsigned long stacks, unsigned long stack_bytes,
                                     unsigned long thread_limit, unsigned long n,
                                     float *OMPICC_RESTRICT out, float *OMPICC_RESTRICT image,
                                     float *OMPICC_RESTRICT weights)
{
    filter_l6_((int)n, out, image, weights);
}
