#pragma OPENCL FP_CONTRACT ON

/* What every OpenCL kernel starts with. The launch defines the macros that pick a variant. */
#if !OMPICC_NO_DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#else
/* A kernel that runs on such a device only copies its doubles. */
#define double ulong
#endif

#define OMPICC_INLINE static inline __attribute__((always_inline))

/* Oclgrind cannot run what its compiler makes of an inlined function with `restrict` parameters. */
#if OMPICC_DISTINCT && !OMPICC_SIMULATED
#define OMPICC_RESTRICT restrict
#else
#define OMPICC_RESTRICT
#endif

/* Clearing bits that are zero already tells the compiler so. */
#if OMPICC_ALIGNED
#define ompicc_aligned_word(word) ((word) & ~15UL)
#else
#define ompicc_aligned_word(word) (word)
#endif

/* The grid, teams and fences on OpenCL. */

#define ompicc_group_id(axis) ((uint)get_group_id(axis))
#define ompicc_group_count(axis) ((uint)get_num_groups(axis))
#define ompicc_local_id(axis) (OMPICC_SOLO && !OMPICC_THREAD_TEAMS ? 0u : (uint)get_local_id(axis))
#define ompicc_local_size(axis)                                                                    \
    (OMPICC_SOLO && !OMPICC_THREAD_TEAMS ? 1u : (uint)get_local_size(axis))

#if OMPICC_SOLO
#define ompicc_team_barrier() ((void)0)
#elif OMPICC_WARP_TEAMS
#define ompicc_team_barrier() __asm__ volatile("bar.warp.sync -1;" ::: "memory")
#else
#define ompicc_team_barrier() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#endif

#ifdef OMPICC_NVIDIA
static inline uint ompicc_shuffle_down(uint value, uint distance)
{
    __asm__ volatile("shfl.sync.down.b32 %0, %0, %1, 31, -1;" : "+r"(value) : "r"(distance));
    return value;
}

static inline uint ompicc_shuffle_first(uint value)
{
    __asm__ volatile("shfl.sync.idx.b32 %0, %0, 0, 31, -1;" : "+r"(value));
    return value;
}

static inline ulong ompicc_nanoseconds(void)
{
    ulong now;
    __asm__ volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

/* NVIDIA's mem_fence orders accesses for the group alone. */
#define ompicc_fence() __asm__ volatile("fence.acq_rel.gpu;" ::: "memory")
#define ompicc_pause() __asm__ volatile("nanosleep.u32 200;")
#else
#define ompicc_shuffle_down(value, distance) (value)
#define ompicc_shuffle_first(value) (value)
#define ompicc_fence() mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define ompicc_pause() ((void)0)
#define ompicc_nanoseconds() 0UL
#endif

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

#line 51 "tests/tuning/absorbed-loops.c"
static inline __attribute__((always_inline)) void
independent_l51_(int n, int m, int depth, __global double *OMPICC_RESTRICT a)
{
    int i_bound = n;
    unsigned i_count = 0 < i_bound ? (unsigned)i_bound : 0u;
    if (OMPICC_DISTINCT &&
        (1 && (1 && 136L >= 8L * (long)(0 < depth ? (unsigned long)depth : 0UL)))) {
        if (!OMPICC_TILED || ompicc_stride(1) >= (ompicc_counter)(0 < m ? (unsigned long)m : 0UL)) {
            ompicc_counter i_iteration = ompicc_first(2, (ompicc_counter)i_count);
            ompicc_counter i_end = ompicc_end(2, (ompicc_counter)i_count);
            int i = (int)i_iteration;
            for (; i_iteration < i_end;
                 i_iteration += ompicc_stride(2), i += (int)ompicc_stride(2)) {
                ompicc_counter j_iteration =
                    ompicc_first(1, (ompicc_counter)(0 < m ? (unsigned long)m : 0UL));
                ompicc_counter j_end =
                    ompicc_end(1, (ompicc_counter)(0 < m ? (unsigned long)m : 0UL));
                int j = (int)j_iteration;
                for (; j_iteration < j_end;
                     j_iteration += ompicc_stride(1), j += (int)ompicc_stride(1)) {
                    ompicc_counter k_iteration =
                        ompicc_first(0, (ompicc_counter)(0 < depth ? (unsigned long)depth : 0UL));
                    ompicc_counter k_end =
                        ompicc_end(0, (ompicc_counter)(0 < depth ? (unsigned long)depth : 0UL));
                    int k = (int)k_iteration;
                    for (; k_iteration < k_end;
                         k_iteration += ompicc_stride(0), k += (int)ompicc_stride(0)) {
#line 55
                        a[i * 70 * 19 + j * 17 + k] = 2.0 * a[i * 70 * 19 + j * 17 + k] + (double)j;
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
#line 51
            ompicc_counter i_iteration = ompicc_first(2, (ompicc_counter)i_count);
            ompicc_counter i_end = ompicc_end(2, (ompicc_counter)i_count);
            int i = (int)i_iteration;
            for (; i_iteration < i_end;
                 i_iteration += ompicc_stride(2), i += (int)ompicc_stride(2)) {
                for (ompicc_counter j_tile =
                         ompicc_first(1, (ompicc_counter)(0 < m ? (unsigned long)m : 0UL)) * 4;
                     j_tile < (ompicc_counter)(0 < m ? (unsigned long)m : 0UL);
                     j_tile += ompicc_stride(1) * 4) {
                    ompicc_counter k_iteration =
                        ompicc_first(0, (ompicc_counter)(0 < depth ? (unsigned long)depth : 0UL));
                    ompicc_counter k_end =
                        ompicc_end(0, (ompicc_counter)(0 < depth ? (unsigned long)depth : 0UL));
                    int k = (int)k_iteration;
                    for (; k_iteration < k_end;
                         k_iteration += ompicc_stride(0), k += (int)ompicc_stride(0)) {
                        ompicc_counter iteration;
                        if (j_tile + 3 < (ompicc_counter)(0 < m ? (unsigned long)m : 0UL)) {
                            int j = (int)j_tile;
                            int j_2 = j;
#line 55
                            a[i * 70 * 19 + j_2 * 17 + k] =
                                2.0 * a[i * 70 * 19 + j_2 * 17 + k] + (double)j_2;
#line 51
                            int j_3 = j + 1;
#line 55
                            a[i * 70 * 19 + j_3 * 17 + k] =
                                2.0 * a[i * 70 * 19 + j_3 * 17 + k] + (double)j_3;
#line 51
                            int j_4 = j + 2;
#line 55
                            a[i * 70 * 19 + j_4 * 17 + k] =
                                2.0 * a[i * 70 * 19 + j_4 * 17 + k] + (double)j_4;
#line 51
                            int j_5 = j + 3;
#line 55
                            a[i * 70 * 19 + j_5 * 17 + k] =
                                2.0 * a[i * 70 * 19 + j_5 * 17 + k] + (double)j_5;
                        } else {
#line 51
                            iteration = j_tile;
#pragma unroll 1
                            for (; iteration < (ompicc_counter)(0 < m ? (unsigned long)m : 0UL);
                                 iteration++) {
                                int j = (int)iteration;
                                a[i * 70 * 19 + j * 17 + k] =
                                    2.0 * a[i * 70 * 19 + j * 17 + k] + (double)j;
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
    } else {
#line 51
        unsigned long total = (unsigned long)i_count;
        unsigned long first = (unsigned long)ompicc_team_id() * (unsigned long)ompicc_team_size() +
                              (unsigned long)ompicc_team_thread();
        unsigned long end = total;
        if (OMPICC_CONTIGUOUS) {
            unsigned long each =
                total / ((unsigned long)ompicc_team_count() * (unsigned long)ompicc_team_size());
            unsigned long longer =
                total % ((unsigned long)ompicc_team_count() * (unsigned long)ompicc_team_size());
            unsigned long first_2 =
                ((unsigned long)ompicc_team_id() * (unsigned long)ompicc_team_size() +
                 (unsigned long)ompicc_team_thread()) *
                    each +
                ((unsigned long)ompicc_team_id() * (unsigned long)ompicc_team_size() +
                             (unsigned long)ompicc_team_thread() <
                         longer
                     ? (unsigned long)ompicc_team_id() * (unsigned long)ompicc_team_size() +
                           (unsigned long)ompicc_team_thread()
                     : longer);
            unsigned long end_2 = first_2 + each +
                                  (unsigned long)((unsigned long)ompicc_team_id() *
                                                          (unsigned long)ompicc_team_size() +
                                                      (unsigned long)ompicc_team_thread() <
                                                  longer);
            first = first_2;
            end = end_2;
        }
        unsigned long iteration = first;
        int i = (int)iteration;
        for (; iteration < end;
             iteration += OMPICC_CONTIGUOUS ? 1UL
                                            : (unsigned long)ompicc_team_count() *
                                                  (unsigned long)ompicc_team_size(),
             i += (int)(OMPICC_CONTIGUOUS ? 1UL
                                          : (unsigned long)ompicc_team_count() *
                                                (unsigned long)ompicc_team_size())) {
#line 53
            for (int j = 0; j < m; j++) {
                for (int k = 0; k < depth; k++) {
                    a[i * 70 * 19 + j * 17 + k] = 2.0 * a[i * 70 * 19 + j * 17 + k] + (double)j;
                }
            }
        }
    }
}

__kernel void independent_l51(unsigned long state, unsigned long symbols, unsigned long scratch,
                              unsigned long team_bytes, unsigned long stacks,
                              unsigned long stack_bytes, unsigned long thread_limit,
                              unsigned long n, unsigned long m, unsigned long depth,
                              unsigned long a)
{
    independent_l51_((int)n, (int)m, (int)depth, (__global double *)ompicc_aligned_word(a));
}
