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

#define ompicc_atomic_load32(at) (*(volatile unsigned *)(at))
#define ompicc_atomic_store32(at, value) (*(volatile unsigned *)(at) = (value))
#define ompicc_atomic_compare_swap32(at, expected, value) atomicCAS(at, expected, value)
#define ompicc_atomic_swap32(at, value) atomicExch(at, value)
#define ompicc_atomic_add32(at, value) atomicAdd(at, value)
#define ompicc_atomic_and32(at, value) atomicAnd(at, value)
#define ompicc_atomic_or32(at, value) atomicOr(at, value)
#define ompicc_atomic_xor32(at, value) atomicXor(at, value)
#define ompicc_atomic_umin32(at, value) atomicMin(at, value)
#define ompicc_atomic_umax32(at, value) atomicMax(at, value)
#define ompicc_atomic_min32(at, value) atomicMin(at, value)
#define ompicc_atomic_max32(at, value) atomicMax(at, value)

#define ompicc_atomic_load64(at) (*(volatile unsigned long *)(at))
#define ompicc_atomic_store64(at, value) (*(volatile unsigned long *)(at) = (value))
#define ompicc_atomic_compare_swap64(at, expected, value)                                          \
    atomicCAS((unsigned long long *)(at), expected, value)
#define ompicc_atomic_swap64(at, value) atomicExch((unsigned long long *)(at), value)
#define ompicc_atomic_add64(at, value) atomicAdd((unsigned long long *)(at), value)
#define ompicc_atomic_and64(at, value) atomicAnd((unsigned long long *)(at), value)
#define ompicc_atomic_or64(at, value) atomicOr((unsigned long long *)(at), value)
#define ompicc_atomic_xor64(at, value) atomicXor((unsigned long long *)(at), value)
#define ompicc_atomic_umin64(at, value) atomicMin((unsigned long long *)(at), value)
#define ompicc_atomic_umax64(at, value) atomicMax((unsigned long long *)(at), value)
#define ompicc_atomic_min64(at, value) atomicMin((long long *)(at), value)
#define ompicc_atomic_max64(at, value) atomicMax((long long *)(at), value)

#if __CUDA_ARCH__ >= 600
#define ompicc_atomic_add_double(at, value) atomicAdd(at, value)
#else
OMPICC_INLINE double ompicc_atomic_add_double(double *at, double value)
{
    unsigned long seen = ompicc_atomic_load64(at), old;
    do {
        old = seen;
        unsigned long sum = __double_as_longlong(__longlong_as_double(old) + value);
        seen = ompicc_atomic_compare_swap64(at, old, sum);
    } while (seen != old);
    return __longlong_as_double(old);
}
#endif

/* Types through which an object of any other may be accessed. */
typedef short __attribute__((may_alias)) ompicc_alias_int16;
typedef int __attribute__((may_alias)) ompicc_alias_int32;
typedef long __attribute__((may_alias)) ompicc_alias_int64;
typedef unsigned short __attribute__((may_alias)) ompicc_alias_uint16;
typedef unsigned __attribute__((may_alias)) ompicc_alias_uint32;
typedef unsigned long __attribute__((may_alias)) ompicc_alias_uint64;
typedef float __attribute__((may_alias)) ompicc_alias_float32;
typedef double __attribute__((may_alias)) ompicc_alias_float64;

static __device__ int openmp_lock_take_(ompicc_alias_uint32 *lock, unsigned owner)
{
    unsigned result = ompicc_atomic_load32(lock);
    int holds = result != 0u;
    if (!holds) {
        unsigned result = ompicc_atomic_compare_swap32(lock, 0u, owner);
        holds = result != 0u;
    }
    if (holds) {
        ompicc_pause();
        return 0;
    }
    ompicc_fence();
    return 1;
}

static __device__ int ompicc_try_lock_(ompicc_alias_uint32 *lock)
{
    int result = openmp_lock_take_(lock, 1u);
    return result;
}

static __device__ void ompicc_unlock_(ompicc_alias_uint32 *lock)
{
    ompicc_fence();
    ompicc_atomic_store32(lock, 0u);
}

#line 2 "/tmp/l2/at.c"
static __device__ __forceinline__ void main_l2_(unsigned long symbols, double *s, double *t)
{
    unsigned long symbols_2 = 0UL;
    unsigned *critical_ = (unsigned *)0;
    symbols_2 = symbols;
    critical_ = (unsigned *)((ompicc_alias_uint64 *)symbols_2)[0];
    ompicc_counter i_iteration = ompicc_first(0, 99);
    ompicc_counter i_end = ompicc_end(0, 99);
    int i = (int)i_iteration;
    for (; i_iteration < i_end; i_iteration += ompicc_stride(0), i += (int)ompicc_stride(0)) {
#line 4
        double *cell = s;
        int operand = i;
        int operand_2 = operand;
        double old = ompicc_atomic_add_double(cell, (double)operand_2);
        int entered;
#line 6
        do {
            entered = ompicc_try_lock_(critical_);
            if (entered) {
#line 7
                *t += 1.0;
#line 6
                ompicc_unlock_(critical_);
            }
        } while (!entered);
        if (OMPICC_ONE_PASS) {
            break;
        }
    }
}

extern "C" __global__ void main_l2(unsigned long state, unsigned long symbols,
                                   unsigned long scratch, unsigned long team_bytes,
                                   unsigned long stacks, unsigned long stack_bytes,
                                   unsigned long thread_limit, double *s, double *t)
{
    main_l2_(symbols, s, t);
}
