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
