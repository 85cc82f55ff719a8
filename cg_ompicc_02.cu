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

#define ompicc_atomic_load_pair ompicc_atomic_load64
#define ompicc_atomic_store_pair ompicc_atomic_store64

/* Types through which an object of any other may be accessed. */
typedef short __attribute__((may_alias)) ompicc_alias_int16;
typedef int __attribute__((may_alias)) ompicc_alias_int32;
typedef long __attribute__((may_alias)) ompicc_alias_int64;
typedef unsigned short __attribute__((may_alias)) ompicc_alias_uint16;
typedef unsigned __attribute__((may_alias)) ompicc_alias_uint32;
typedef unsigned long __attribute__((may_alias)) ompicc_alias_uint64;
typedef float __attribute__((may_alias)) ompicc_alias_float32;
typedef double __attribute__((may_alias)) ompicc_alias_float64;

union parcel {
    double value;
    unsigned words[2];
};

union parcel_2 {
    double value;
    unsigned words[2];
};

struct thread {
    unsigned long scratch;
};

union parcel_3 {
    double value;
    unsigned long words[1];
};

union parcel_4 {
    double value;
    unsigned long words[1];
};

union parcel_5 {
    double value;
    unsigned long words[1];
};

static __device__ double ompicc_total1_rr_(double value, unsigned count,
                                           ompicc_alias_float64 *slots)
{
    if (OMPICC_SOLO) {
        return value;
    }
    unsigned thread = ompicc_team_thread();
    unsigned used;
    if (OMPICC_SHUFFLES) {
#pragma unroll 5
        for (unsigned distance = 16u; distance; distance /= 2u) {
            union parcel parcel;
            parcel.value = value;
            parcel.words[0] = ompicc_shuffle_down(parcel.words[0], distance);
            parcel.words[1] = ompicc_shuffle_down(parcel.words[1], distance);
            if (count % 32u == 0u || thread + distance < count) {
                value += parcel.value;
            }
        }
        if (OMPICC_WARP_TEAMS) {
            union parcel_2 parcel;
            parcel.value = value;
            parcel.words[0] = ompicc_shuffle_first(parcel.words[0]);
            parcel.words[1] = ompicc_shuffle_first(parcel.words[1]);
            return parcel.value;
        }
        if (thread % 32u == 0u) {
            slots[thread / 32u] = value;
        }
        used = (count + 31u) / 32u;
        ompicc_team_barrier();
    } else {
        unsigned slot = thread % 32u;
        unsigned first = 0u;
        do {
            if (thread == first + slot && thread < count) {
                if (first) {
                    slots[slot] += value;
                } else {
                    slots[slot] = value;
                }
            }
            ompicc_team_barrier();
            first += 32u;
        } while (first < count);
        used = count < 32u ? count : 32u;
    }
    unsigned slot;
    value = slots[0];
    slot = 1u;
    for (; slot < used; slot++) {
        value += slots[slot];
    }
    ompicc_team_barrier();
    return value;
}

static __device__ int ompicc_team_finishes_last_(struct thread *thread, ompicc_alias_int32 *answer)
{
    if (ompicc_team_thread() == 0u) {
        ompicc_alias_uint32 *finished = (ompicc_alias_uint32 *)thread->scratch;
        ompicc_fence();
        int is_last;
        unsigned result = ompicc_atomic_add32(finished, 1u);
        is_last = result == ompicc_team_count() - 1u;
        if (is_last) {
            ompicc_fence();
            ompicc_atomic_store32(finished, 0u);
        }
        *answer = is_last;
    }
    ompicc_team_barrier();
    return *answer;
}

#line 10 "benchmarks/workloads/cg.c"
static __device__ __forceinline__ void
solve_l10_(unsigned long scratch, unsigned long team_bytes, double *OMPICC_RESTRICT rr, int n,
           double *OMPICC_RESTRICT x, double *OMPICC_RESTRICT r, double *OMPICC_RESTRICT p,
           double *OMPICC_RESTRICT b, int *finishes_last, double *slots)
{
    struct thread thread;
    thread.scratch = 0UL;
    unsigned long team_bytes_2 = 0UL;
    thread.scratch = scratch;
    team_bytes_2 = team_bytes;
    int i_bound = n;
    unsigned i_count = 0 < i_bound ? (unsigned)i_bound : 0u;
    double rr_2 = 0.0;
    double original;
    if (OMPICC_SHUFFLES && ompicc_team_id() == 0u && ompicc_team_thread() == 0u) {
        original = *rr;
    }
    if (!OMPICC_TILED || ompicc_stride(0) >= (ompicc_counter)i_count) {
        ompicc_counter i_iteration = ompicc_first(0, (ompicc_counter)i_count);
        ompicc_counter i_end = ompicc_end(0, (ompicc_counter)i_count);
        int i = (int)i_iteration;
        for (; i_iteration < i_end; i_iteration += ompicc_stride(0), i += (int)ompicc_stride(0)) {
#line 12
            x[i] = 0.0;
            double stored = b[i];
            p[i] = stored;
            r[i] = stored;
#line 14
            rr_2 += b[i] * b[i];
        }
    } else {
#line 10
        for (ompicc_counter i_tile =
                 (ompicc_counter)ompicc_group_id(0) * (ompicc_counter)ompicc_local_size(0) * 4 +
                 (ompicc_counter)ompicc_local_id(0);
             i_tile < (ompicc_counter)i_count; i_tile += ompicc_stride(0) * 4) {
            ompicc_counter iteration;
            if (i_tile + (ompicc_counter)(3u * ompicc_team_size()) < (ompicc_counter)i_count) {
                int i = (int)i_tile;
                int i_2 = i;
                {
#line 12
                    x[i_2] = 0.0;
                    double stored = b[i_2];
                    p[i_2] = stored;
                    r[i_2] = stored;
#line 14
                    rr_2 += b[i_2] * b[i_2];
                }
#line 10
                int i_3 = i + (int)ompicc_team_size();
                {
                    x[i_3] = 0.0;
                    double stored = b[i_3];
                    p[i_3] = stored;
                    r[i_3] = stored;
#line 14
                    rr_2 += b[i_3] * b[i_3];
                }
#line 10
                int i_4 = i + 2 * (int)ompicc_team_size();
                {
                    x[i_4] = 0.0;
                    double stored = b[i_4];
                    p[i_4] = stored;
                    r[i_4] = stored;
#line 14
                    rr_2 += b[i_4] * b[i_4];
                }
#line 10
                int i_5 = i + 3 * (int)ompicc_team_size();
                {
                    x[i_5] = 0.0;
                    double stored = b[i_5];
                    p[i_5] = stored;
                    r[i_5] = stored;
#line 14
                    rr_2 += b[i_5] * b[i_5];
                }
            } else {
#line 10
                iteration = i_tile;
#pragma unroll 1
                for (; iteration < (ompicc_counter)i_count;
                     iteration += (ompicc_counter)ompicc_team_size()) {
                    int i = (int)iteration;
                    {
#line 12
                        x[i] = 0.0;
                        double stored = b[i];
                        p[i] = stored;
                        r[i] = stored;
#line 14
                        rr_2 += b[i] * b[i];
                    }
                }
            }
        }
    }
#line 10
    rr_2 = ompicc_total1_rr_(rr_2, ompicc_team_size(), slots);
    if (ompicc_team_thread() == 0u) {
        if (OMPICC_SHUFFLES && ompicc_team_id() == 0u) {
            rr_2 += original;
        }
        union parcel_3 parcel;
        parcel.value = rr_2;
        ompicc_atomic_store_pair((unsigned long *)(thread.scratch + 256UL +
                                                   (unsigned long)ompicc_team_id() * team_bytes_2),
                                 parcel.words[0]);
    }
    int is_last = ompicc_team_finishes_last_(&thread, finishes_last);
    if (OMPICC_SHUFFLES || OMPICC_SOLO) {
        if (!is_last) {
            return;
        }
    }
    double rr_3 = 0.0;
    unsigned count =
        ompicc_team_count() < ompicc_team_size() ? ompicc_team_count() : ompicc_team_size();
    if (is_last && ompicc_team_thread() < count) {
        union parcel_4 parcel;
        parcel.words[0] = ompicc_atomic_load_pair(
            (unsigned long *)(thread.scratch + 256UL +
                              (unsigned long)ompicc_team_thread() * team_bytes_2));
        rr_3 = parcel.value;
        for (unsigned team = ompicc_team_thread() + ompicc_team_size(); team < ompicc_team_count();
             team += ompicc_team_size()) {
            union parcel_5 parcel_2;
            parcel_2.words[0] = ompicc_atomic_load_pair(
                (unsigned long *)(thread.scratch + 256UL + (unsigned long)team * team_bytes_2));
            rr_3 += parcel_2.value;
        }
    }
    rr_3 = ompicc_total1_rr_(rr_3, is_last ? count : 1u, slots);
    if (is_last && ompicc_team_thread() == 0u) {
        if (!OMPICC_SHUFFLES) {
            rr_3 += *rr;
        }
        *rr = rr_3;
    }
}

extern "C" __global__ void solve_l10(unsigned long state, unsigned long symbols,
                                     unsigned long scratch, unsigned long team_bytes,
                                     unsigned long stacks, unsigned long stack_bytes,
                                     unsigned long thread_limit, double *OMPICC_RESTRICT rr,
                                     unsigned long n, double *OMPICC_RESTRICT x,
                                     double *OMPICC_RESTRICT r, double *OMPICC_RESTRICT p,
                                     double *OMPICC_RESTRICT b)
{
    __shared__ int finishes_last;
    __shared__ double slots[32];
    solve_l10_(scratch, team_bytes, rr, (int)n, x, r, p, b, &finishes_last, slots);
}
