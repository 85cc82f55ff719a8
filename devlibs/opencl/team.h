/* Barriers, shuffles and fences on OpenCL. Only NVIDIA's target has sub-groups. */

#define ompicc_group_barrier() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

#define ompicc_subgroup_barrier() __asm__ volatile("bar.warp.sync -1;" ::: "memory")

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

static inline uint ompicc_lanes_shuffle(uint mask, uint value, uint lane)
{
    __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, %2;" : "+r"(value) : "r"(lane), "r"(mask));
    return value;
}

#define ompicc_lanes_barrier(mask) __asm__ volatile("bar.warp.sync %0;" ::"r"(mask) : "memory")

#if OMPICC_NVIDIA
static inline ulong ompicc_nanoseconds(void)
{
    ulong now;
    __asm__ volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}
#else
#define ompicc_nanoseconds() 0UL
#endif

/* NVIDIA's mem_fence orders accesses for the group alone. */
#if OMPICC_NVIDIA
#define ompicc_fence() __asm__ volatile("fence.acq_rel.gpu;" ::: "memory")
#define ompicc_pause() __asm__ volatile("nanosleep.u32 200;")
#else
#define ompicc_fence() mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define ompicc_pause() ((void)0)
#endif
