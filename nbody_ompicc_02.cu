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

struct body {
    float x;
    float y;
    float z;
    float mass;
};

#line 8 "benchmarks/workloads/nbody.c"
static __device__ void pull_(struct body *on, struct body *by, float *force)
{
    float dx = by->x - on->x;
    float dy = by->y - on->y;
    float dz = by->z - on->z;
#line 11
    float inverse = 1.0f / sqrtf(dx * dx + dy * dy + dz * dz + 0.01f);
    float strength = by->mass * inverse * inverse * inverse;
    force[0] += dx * strength;
    force[1] += dy * strength;
    force[2] += dz * strength;
}

#line 18 "benchmarks/workloads/nbody.c"
static __device__ float total_pull_(int n, struct body *bodies, int i)
{
    struct body self = bodies[i];
    float force[3];
#line 21
    force[0] = 0.0f;
    force[1] = 0.0f;
    force[2] = 0.0f;
    force[0] = 0.0f;
#line 22
    for (int j = 0; j < n; j++) {
        pull_(&self, &bodies[j], force);
    }
#line 24
    return sqrtf(force[0] * force[0] + force[1] * force[1] + force[2] * force[2]);
}

#line 29 "benchmarks/workloads/nbody.c"
static __device__ __forceinline__ void all_pulls_l29_(int n, float *OMPICC_RESTRICT out,
                                                      struct body *OMPICC_RESTRICT bodies)
{
    int i_bound = n;
    unsigned i_count = 0 < i_bound ? (unsigned)i_bound : 0u;
    if (!OMPICC_TILED) {
        ompicc_counter i_iteration = ompicc_first(0, (ompicc_counter)i_count);
        ompicc_counter i_end = ompicc_end(0, (ompicc_counter)i_count);
        int i = (int)i_iteration;
        for (; i_iteration < i_end; i_iteration += ompicc_stride(0), i += (int)ompicc_stride(0)) {
#line 31
            out[i] = total_pull_(n, bodies, i);
            if (OMPICC_ONE_PASS) {
                break;
            }
        }
    } else {
#line 29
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
            float total_pull;
            float total_pull_2;
            float total_pull_3;
            float total_pull_4;
#line 31
            int n_2 = n;
            struct body *bodies_2 = bodies;
            int i_5;
            int i_6;
            int i_7;
            int i_8;
            i_5 = i;
            i_6 = i_2;
            i_7 = i_3;
            i_8 = i_4;
            struct body self;
            struct body self_2;
            struct body self_3;
            struct body self_4;
#line 20
            self = bodies_2[i_5];
#line 29
            if (is_valid) {
#line 20
                self_2 = bodies_2[i_6];
            }
#line 29
            if (is_valid_2) {
#line 20
                self_3 = bodies_2[i_7];
            }
#line 29
            if (is_valid_3) {
#line 20
                self_4 = bodies_2[i_8];
            }
            float force[3];
            float force_2[3];
            float force_3[3];
            float force_4[3];
#line 21
            force[0] = 0.0f;
            force[1] = 0.0f;
            force[2] = 0.0f;
#line 29
            if (is_valid) {
#line 21
                force_2[0] = 0.0f;
                force_2[1] = 0.0f;
                force_2[2] = 0.0f;
            }
#line 29
            if (is_valid_2) {
#line 21
                force_3[0] = 0.0f;
                force_3[1] = 0.0f;
                force_3[2] = 0.0f;
            }
#line 29
            if (is_valid_3) {
#line 21
                force_4[0] = 0.0f;
                force_4[1] = 0.0f;
                force_4[2] = 0.0f;
            }
            force[0] = 0.0f;
#line 29
            if (is_valid) {
#line 21
                force_2[0] = 0.0f;
            }
#line 29
            if (is_valid_2) {
#line 21
                force_3[0] = 0.0f;
            }
#line 29
            if (is_valid_3) {
#line 21
                force_4[0] = 0.0f;
            }
#line 22
            for (int j = 0; j < n_2; j++) {
                struct body *on;
                struct body *on_2;
                struct body *on_3;
                struct body *on_4;
#line 23
                on = &self;
#line 29
                if (is_valid) {
#line 23
                    on_2 = &self_2;
                }
#line 29
                if (is_valid_2) {
#line 23
                    on_3 = &self_3;
                }
#line 29
                if (is_valid_3) {
#line 23
                    on_4 = &self_4;
                }
                struct body *by = &bodies_2[j];
                float *force_5;
                float *force_6;
                float *force_7;
                float *force_8;
                force_5 = force;
#line 29
                if (is_valid) {
#line 23
                    force_6 = force_2;
                }
#line 29
                if (is_valid_2) {
#line 23
                    force_7 = force_3;
                }
#line 29
                if (is_valid_3) {
#line 23
                    force_8 = force_4;
                }
                float dx;
                float dx_2;
                float dx_3;
                float dx_4;
#line 10
                dx = by->x - on->x;
#line 29
                if (is_valid) {
#line 10
                    dx_2 = by->x - on_2->x;
                }
#line 29
                if (is_valid_2) {
#line 10
                    dx_3 = by->x - on_3->x;
                }
#line 29
                if (is_valid_3) {
#line 10
                    dx_4 = by->x - on_4->x;
                }
                float dy;
                float dy_2;
                float dy_3;
                float dy_4;
                dy = by->y - on->y;
#line 29
                if (is_valid) {
#line 10
                    dy_2 = by->y - on_2->y;
                }
#line 29
                if (is_valid_2) {
#line 10
                    dy_3 = by->y - on_3->y;
                }
#line 29
                if (is_valid_3) {
#line 10
                    dy_4 = by->y - on_4->y;
                }
                float dz;
                float dz_2;
                float dz_3;
                float dz_4;
                dz = by->z - on->z;
#line 29
                if (is_valid) {
#line 10
                    dz_2 = by->z - on_2->z;
                }
#line 29
                if (is_valid_2) {
#line 10
                    dz_3 = by->z - on_3->z;
                }
#line 29
                if (is_valid_3) {
#line 10
                    dz_4 = by->z - on_4->z;
                }
                float inverse;
                float inverse_2;
                float inverse_3;
                float inverse_4;
#line 11
                inverse = 1.0f / sqrtf(dx * dx + dy * dy + dz * dz + 0.01f);
#line 29
                if (is_valid) {
#line 11
                    inverse_2 = 1.0f / sqrtf(dx_2 * dx_2 + dy_2 * dy_2 + dz_2 * dz_2 + 0.01f);
                }
#line 29
                if (is_valid_2) {
#line 11
                    inverse_3 = 1.0f / sqrtf(dx_3 * dx_3 + dy_3 * dy_3 + dz_3 * dz_3 + 0.01f);
                }
#line 29
                if (is_valid_3) {
#line 11
                    inverse_4 = 1.0f / sqrtf(dx_4 * dx_4 + dy_4 * dy_4 + dz_4 * dz_4 + 0.01f);
                }
                float strength;
                float strength_2;
                float strength_3;
                float strength_4;
#line 12
                strength = by->mass * inverse * inverse * inverse;
#line 29
                if (is_valid) {
#line 12
                    strength_2 = by->mass * inverse_2 * inverse_2 * inverse_2;
                }
#line 29
                if (is_valid_2) {
#line 12
                    strength_3 = by->mass * inverse_3 * inverse_3 * inverse_3;
                }
#line 29
                if (is_valid_3) {
#line 12
                    strength_4 = by->mass * inverse_4 * inverse_4 * inverse_4;
                }
#line 13
                force_5[0] += dx * strength;
#line 29
                if (is_valid) {
#line 13
                    force_6[0] += dx_2 * strength_2;
                }
#line 29
                if (is_valid_2) {
#line 13
                    force_7[0] += dx_3 * strength_3;
                }
#line 29
                if (is_valid_3) {
#line 13
                    force_8[0] += dx_4 * strength_4;
                }
#line 14
                force_5[1] += dy * strength;
#line 29
                if (is_valid) {
#line 14
                    force_6[1] += dy_2 * strength_2;
                }
#line 29
                if (is_valid_2) {
#line 14
                    force_7[1] += dy_3 * strength_3;
                }
#line 29
                if (is_valid_3) {
#line 14
                    force_8[1] += dy_4 * strength_4;
                }
#line 15
                force_5[2] += dz * strength;
#line 29
                if (is_valid) {
#line 15
                    force_6[2] += dz_2 * strength_2;
                }
#line 29
                if (is_valid_2) {
#line 15
                    force_7[2] += dz_3 * strength_3;
                }
#line 29
                if (is_valid_3) {
#line 15
                    force_8[2] += dz_4 * strength_4;
                }
            }
#line 31
            total_pull = sqrtf(force[0] * force[0] + force[1] * force[1] + force[2] * force[2]);
#line 29
            if (is_valid) {
#line 31
                total_pull_2 = sqrtf(force_2[0] * force_2[0] + force_2[1] * force_2[1] +
                                     force_2[2] * force_2[2]);
            }
#line 29
            if (is_valid_2) {
#line 31
                total_pull_3 = sqrtf(force_3[0] * force_3[0] + force_3[1] * force_3[1] +
                                     force_3[2] * force_3[2]);
            }
#line 29
            if (is_valid_3) {
#line 31
                total_pull_4 = sqrtf(force_4[0] * force_4[0] + force_4[1] * force_4[1] +
                                     force_4[2] * force_4[2]);
            }
            out[i] = total_pull;
#line 29
            if (is_valid) {
#line 31
                out[i_2] = total_pull_2;
            }
#line 29
            if (is_valid_2) {
#line 31
                out[i_3] = total_pull_3;
            }
#line 29
            if (is_valid_3) {
#line 31
                out[i_4] = total_pull_4;
            }
            if (OMPICC_ONE_PASS) {
                break;
            }
        }
    }
}

extern "C" __global__ void all_pulls_l29(unsigned long state, unsigned long symbols,
                                         unsigned long scratch, unsigned long team_bytes,
                                         unsigned long stacks, unsigned long stack_bytes,
                                         unsigned long thread_limit, unsigned long n,
                                         float *OMPICC_RESTRICT out,
                                         struct body *OMPICC_RESTRICT bodies)
{
    all_pulls_l29_((int)n, out, ompicc_aligned(bodies));
}
