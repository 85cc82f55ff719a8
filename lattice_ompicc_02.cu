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

#line 54 "benchmarks/more/formulas.h"
static __device__ void collide_(int n, float *from, int y, int x, float *cell)
{
    int cx[9];
#line 56
    cx[0] = 0;
    cx[1] = 1;
    cx[2] = 0;
    cx[3] = -1;
    cx[4] = 0;
    cx[5] = 1;
    cx[6] = -1;
    cx[7] = -1;
    cx[8] = 1;
    int cy[9];
    cy[0] = 0;
    cy[1] = 0;
    cy[2] = 1;
    cy[3] = 0;
    cy[4] = -1;
    cy[5] = 1;
    cy[6] = 1;
    cy[7] = -1;
    cy[8] = -1;
#line 57
    float density = 0.0f;
    float ux = 0.0f;
    float uy = 0.0f;
#line 58
    for (int s = 0; s < 9; s++) {
        int sy = y - cy[s];
        int sx = x - cx[s];
#line 60
        sy = sy < 0 ? n - 1 : sy == n ? 0 : sy;
        sx = sx < 0 ? n - 1 : sx == n ? 0 : sx;
        cell[s] = from[(s * n + sy) * n + sx];
        density += cell[s];
        ux += (float)cx[s] * cell[s];
        uy += (float)cy[s] * cell[s];
    }
    ux /= density;
    uy /= density;
    for (int s = 0; s < 9; s++) {
        float weight = s == 0 ? 4.0f / 9.0f : s < 5 ? 1.0f / 9.0f : 1.0f / 36.0f;
        float u = (float)cx[s] * ux + (float)cy[s] * uy;
#line 71
        float balance =
            weight * density * (1.0f + 3.0f * u + 4.5f * u * u - 1.5f * (ux * ux + uy * uy));
        cell[s] += 1.7f * (balance - cell[s]);
    }
}

#line 6 "benchmarks/more/lattice.c"
static __device__ __forceinline__ void step_l6_(int n, float *OMPICC_RESTRICT from,
                                                float *OMPICC_RESTRICT to)
{
    int y_bound = n;
    unsigned y_count = 0 < y_bound ? (unsigned)y_bound : 0u;
    int x_bound = n;
    unsigned x_count = 0 < x_bound ? (unsigned)x_bound : 0u;
    ompicc_counter y_iteration = ompicc_first(1, (ompicc_counter)y_count);
    ompicc_counter y_end = ompicc_end(1, (ompicc_counter)y_count);
    int y = (int)y_iteration;
    for (; y_iteration < y_end; y_iteration += ompicc_stride(1), y += (int)ompicc_stride(1)) {
        ompicc_counter x_iteration = ompicc_first(0, (ompicc_counter)x_count);
        ompicc_counter x_end = ompicc_end(0, (ompicc_counter)x_count);
        int x = (int)x_iteration;
        for (; x_iteration < x_end; x_iteration += ompicc_stride(0), x += (int)ompicc_stride(0)) {
            float cell[9];
#line 10
            collide_(n, from, y, x, cell);
            for (int s = 0; s < 9; s++) {
                to[(s * n + y) * n + x] = cell[s];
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

extern "C" __global__ void step_l6(unsigned long state, unsigned long symbols,
                                   unsigned long scratch, unsigned long team_bytes,
                                   unsigned long stacks, unsigned long stack_bytes,
                                   unsigned long thread_limit, unsigned long n,
                                   float *OMPICC_RESTRICT from, float *OMPICC_RESTRICT to)
{
    step_l6_((int)n, from, to);
}
