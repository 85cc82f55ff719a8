/* Barriers, shuffles and fences on CUDA. */

#define ompicc_group_barrier() __syncthreads()

#define ompicc_subgroup_barrier() __syncwarp()

#define ompicc_shuffle_down(value, distance) __shfl_down_sync(~0u, value, distance)

#define ompicc_shuffle_first(value) __shfl_sync(~0u, value, 0)

#define ompicc_lanes_shuffle(mask, value, lane) __shfl_sync(mask, value, lane)

#define ompicc_lanes_barrier(mask) __syncwarp(mask)

#if __CUDA_ARCH__ >= 700
#define ompicc_fence() asm volatile("fence.acq_rel.gpu;" ::: "memory")
#define ompicc_pause() __nanosleep(200)
#else
#define ompicc_fence() __threadfence()
#define ompicc_pause() ((void)0)
#endif

static __device__ inline unsigned long ompicc_nanoseconds(void)
{
    unsigned long now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}
