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

#define ompicc_atomic_compare_swap32(space, at, expected, value)                                   \
    atomic_cmpxchg(at, (uint)(expected), (uint)(value))
#define ompicc_atomic_swap32(space, at, value) atomic_xchg(at, (uint)(value))
#define ompicc_atomic_add32(space, at, value) atomic_add(at, (uint)(value))
#define ompicc_atomic_and32(space, at, value) atomic_and(at, (uint)(value))
#define ompicc_atomic_or32(space, at, value) atomic_or(at, (uint)(value))
#define ompicc_atomic_xor32(space, at, value) atomic_xor(at, (uint)(value))
#define ompicc_atomic_umin32(space, at, value) atomic_min(at, (uint)(value))
#define ompicc_atomic_umax32(space, at, value) atomic_max(at, (uint)(value))
#define ompicc_atomic_min32(space, at, value) atomic_min(at, (int)(value))
#define ompicc_atomic_max32(space, at, value) atomic_max(at, (int)(value))

/* Only NVIDIA promises that a volatile access is atomic, and goes past the nearest cache. */
#if OMPICC_NVIDIA
#define ompicc_atomic_load32(space, at) (*(volatile space uint *)(at))
#define ompicc_atomic_store32(space, at, value) (*(volatile space uint *)(at) = (value))
#else
#define ompicc_atomic_load32(space, at) atomic_or(at, 0u)
#define ompicc_atomic_store32(space, at, value) atomic_xchg(at, (uint)(value))
#endif

#if !OMPICC_NO_LONG_ATOMICS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#define ompicc_atomic_compare_swap64(space, at, expected, value)                                   \
    atom_cmpxchg(at, (ulong)(expected), (ulong)(value))
#define ompicc_atomic_swap64(space, at, value) atom_xchg(at, (ulong)(value))
#define ompicc_atomic_add64(space, at, value) atom_add(at, (ulong)(value))

#if OMPICC_NVIDIA
#define ompicc_atomic_load64(space, at) (*(volatile space ulong *)(at))
#define ompicc_atomic_store64(space, at, value) (*(volatile space ulong *)(at) = (value))
#else
#define ompicc_atomic_load64(space, at) ompicc_atomic_add64(space, at, 0)
#define ompicc_atomic_store64(space, at, value) ompicc_atomic_swap64(space, at, value)
#endif

#if OMPICC_NO_LONG_ATOMICS
#define OMPICC_HALF(space, at, index) ((space uint *)(at) + (index))
#define ompicc_atomic_load_pair(space, at)                                                         \
    upsample(atomic_or(OMPICC_HALF(space, at, 1), 0u), atomic_or(OMPICC_HALF(space, at, 0), 0u))
#define ompicc_atomic_store_pair(space, at, value)                                                 \
    (atomic_xchg(OMPICC_HALF(space, at, 0), (uint)(value)),                                        \
     atomic_xchg(OMPICC_HALF(space, at, 1), (uint)((ulong)(value) >> 32)))
#else
#define ompicc_atomic_load_pair ompicc_atomic_load64
#define ompicc_atomic_store_pair ompicc_atomic_store64
#endif

#define ompicc_bits_of_double(value) as_ulong(value)
#if !OMPICC_NO_DOUBLES
#define ompicc_double_of_bits(bits) as_double((ulong)(bits))
#else
#define ompicc_double_of_bits(bits) (bits)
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

/* How an entry passes the address of a team variable. PoCL 3.1 crashes if the optimiser has made
 * that a constant in another function, so it is moved by a zero that the optimiser cannot know. */
#if OMPICC_NVIDIA
#define ompicc_team_address(address) (address)
#else
#define ompicc_team_address(address) ((address) + get_work_dim() / 4)
#endif

union parcel {
    double value;
    unsigned words[2];
};

union parcel_2 {
    double value;
    unsigned words[2];
};

union parcel_3 {
    double value;
    unsigned words[2];
};

union parcel_4 {
    double value;
    unsigned words[2];
};

struct thread {
    unsigned long scratch;
};

union parcel_5 {
    double value;
    unsigned long words[1];
};

union parcel_6 {
    double value;
    unsigned long words[1];
};

union parcel_7 {
    double value;
    unsigned long words[1];
};

union parcel_8 {
    double value;
    unsigned long words[1];
};

union parcel_9 {
    double value;
    unsigned long words[1];
};

union parcel_10 {
    double value;
    unsigned long words[1];
};

static double ompicc_total1_sum_(double value, unsigned count, __local ompicc_alias_float64 *slots)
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

static double ompicc_total2_most_(double value, unsigned count, __local ompicc_alias_float64 *slots)
{
    if (OMPICC_SOLO) {
        return value;
    }
    unsigned thread = ompicc_team_thread();
    unsigned used;
    if (OMPICC_SHUFFLES) {
#pragma unroll 5
        for (unsigned distance = 16u; distance; distance /= 2u) {
            union parcel_3 parcel;
            parcel.value = value;
            parcel.words[0] = ompicc_shuffle_down(parcel.words[0], distance);
            parcel.words[1] = ompicc_shuffle_down(parcel.words[1], distance);
            if (count % 32u == 0u || thread + distance < count) {
                value = parcel.value > value ? parcel.value : value;
            }
        }
        if (OMPICC_WARP_TEAMS) {
            union parcel_4 parcel;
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
                    slots[slot] = value > slots[slot] ? value : slots[slot];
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
        value = slots[slot] > value ? slots[slot] : value;
    }
    ompicc_team_barrier();
    return value;
}

static int ompicc_team_finishes_last_(__private struct thread *thread,
                                      __local ompicc_alias_int32 *answer)
{
    if (ompicc_team_thread() == 0u) {
        __global ompicc_alias_uint32 *finished = (__global ompicc_alias_uint32 *)thread->scratch;
        ompicc_fence();
        int is_last;
        unsigned result = ompicc_atomic_add32(global, finished, 1u);
        is_last = result == ompicc_team_count() - 1u;
        if (is_last) {
            ompicc_fence();
            ompicc_atomic_store32(global, finished, 0u);
        }
        *answer = is_last;
    }
    ompicc_team_barrier();
    return *answer;
}

#line 39 "tests/tuning/absorbed-loops.c"
static inline __attribute__((always_inline)) void
independent_l39_(unsigned long scratch, unsigned long team_bytes,
                 __global double *OMPICC_RESTRICT sum, __global double *OMPICC_RESTRICT most, int n,
                 int m, __global double *OMPICC_RESTRICT a, __local int *finishes_last,
                 __local double *slots, __local double *slots_2)
{
    struct thread thread;
    thread.scratch = 0UL;
    unsigned long team_bytes_2 = 0UL;
    thread.scratch = scratch;
    team_bytes_2 = team_bytes;
    unsigned long i_bound = (unsigned long)n;
    unsigned long i_count = 0UL < i_bound ? i_bound : 0UL;
    double sum_2 = 0.0;
    double most_2 = ompicc_double_of_bits(0xfff0000000000000UL);
    double original;
    if (OMPICC_SHUFFLES && ompicc_team_id() == 0u && ompicc_team_thread() == 0u) {
        original = *sum;
    }
    double original_2;
    if (OMPICC_SHUFFLES && ompicc_team_id() == 0u && ompicc_team_thread() == 0u) {
        original_2 = *most;
    }
    if (OMPICC_DISTINCT && 1) {
        if (!OMPICC_TILED || ompicc_stride(1) >= (ompicc_counter)i_count) {
            ompicc_counter i_iteration = ompicc_first(1, (ompicc_counter)i_count);
            ompicc_counter i_end = ompicc_end(1, (ompicc_counter)i_count);
            unsigned long i = (unsigned long)i_iteration;
            for (; i_iteration < i_end;
                 i_iteration += ompicc_stride(1), i += (unsigned long)(long)ompicc_stride(1)) {
                ompicc_counter j_iteration = ompicc_first(
                    0, (ompicc_counter)(0UL < (unsigned long)m ? (unsigned long)m : 0UL));
                ompicc_counter j_end = ompicc_end(
                    0, (ompicc_counter)(0UL < (unsigned long)m ? (unsigned long)m : 0UL));
                int j = (int)j_iteration;
                for (; j_iteration < j_end;
                     j_iteration += ompicc_stride(0), j += (int)ompicc_stride(0)) {
#line 42
                    sum_2 += a[(ompicc_counter)i * (ompicc_counter)m + (ompicc_counter)j];
                    most_2 =
                        fmax(most_2, a[(ompicc_counter)i * (ompicc_counter)m + (ompicc_counter)j]);
                }
            }
        } else {
#line 39
            for (ompicc_counter i_tile = ompicc_first(1, (ompicc_counter)i_count) * 4;
                 i_tile < (ompicc_counter)i_count; i_tile += ompicc_stride(1) * 4) {
                ompicc_counter j_iteration = ompicc_first(
                    0, (ompicc_counter)(0UL < (unsigned long)m ? (unsigned long)m : 0UL));
                ompicc_counter j_end = ompicc_end(
                    0, (ompicc_counter)(0UL < (unsigned long)m ? (unsigned long)m : 0UL));
                int j = (int)j_iteration;
                for (; j_iteration < j_end;
                     j_iteration += ompicc_stride(0), j += (int)ompicc_stride(0)) {
                    ompicc_counter iteration;
                    if (i_tile + 3 < (ompicc_counter)i_count) {
                        unsigned long i = (unsigned long)i_tile;
                        unsigned long i_2 = i;
#line 42
                        sum_2 += a[(ompicc_counter)i_2 * (ompicc_counter)m + (ompicc_counter)j];
                        most_2 = fmax(
                            most_2, a[(ompicc_counter)i_2 * (ompicc_counter)m + (ompicc_counter)j]);
#line 39
                        unsigned long i_3 = i + 1UL;
#line 42
                        sum_2 += a[(ompicc_counter)i_3 * (ompicc_counter)m + (ompicc_counter)j];
                        most_2 = fmax(
                            most_2, a[(ompicc_counter)i_3 * (ompicc_counter)m + (ompicc_counter)j]);
#line 39
                        unsigned long i_4 = i + 2UL;
#line 42
                        sum_2 += a[(ompicc_counter)i_4 * (ompicc_counter)m + (ompicc_counter)j];
                        most_2 = fmax(
                            most_2, a[(ompicc_counter)i_4 * (ompicc_counter)m + (ompicc_counter)j]);
#line 39
                        unsigned long i_5 = i + 3UL;
#line 42
                        sum_2 += a[(ompicc_counter)i_5 * (ompicc_counter)m + (ompicc_counter)j];
                        most_2 = fmax(
                            most_2, a[(ompicc_counter)i_5 * (ompicc_counter)m + (ompicc_counter)j]);
                    } else {
#line 39
                        iteration = i_tile;
#pragma unroll 1
                        for (; iteration < (ompicc_counter)i_count; iteration++) {
                            unsigned long i = (unsigned long)iteration;
#line 42
                            sum_2 += a[(ompicc_counter)i * (ompicc_counter)m + (ompicc_counter)j];
                            most_2 =
                                fmax(most_2,
                                     a[(ompicc_counter)i * (ompicc_counter)m + (ompicc_counter)j]);
                        }
                    }
                }
            }
        }
    } else {
#line 39
        unsigned long total = i_count;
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
        unsigned long i = iteration;
        for (; iteration < end;
             iteration += OMPICC_CONTIGUOUS ? 1UL
                                            : (unsigned long)ompicc_team_count() *
                                                  (unsigned long)ompicc_team_size(),
             i +=
             (unsigned long)(long)(OMPICC_CONTIGUOUS ? 1UL
                                                     : (unsigned long)ompicc_team_count() *
                                                           (unsigned long)ompicc_team_size())) {
#line 41
            for (int j = 0; (unsigned long)j < (unsigned long)m; j++) {
                sum_2 += a[i * (unsigned long)m + (unsigned long)j];
                most_2 = fmax(most_2, a[i * (unsigned long)m + (unsigned long)j]);
            }
        }
    }
#line 39
    sum_2 = ompicc_total1_sum_(sum_2, ompicc_team_size(), slots);
    most_2 = ompicc_total2_most_(most_2, ompicc_team_size(), slots_2);
    if (ompicc_team_thread() == 0u) {
        if (OMPICC_SHUFFLES && ompicc_team_id() == 0u) {
            sum_2 += original;
        }
        union parcel_5 parcel;
        parcel.value = sum_2;
        ompicc_atomic_store_pair(
            global,
            (__global unsigned long *)(thread.scratch + 256UL +
                                       (unsigned long)ompicc_team_id() * team_bytes_2),
            parcel.words[0]);
        if (OMPICC_SHUFFLES && ompicc_team_id() == 0u) {
            most_2 = original_2 > most_2 ? original_2 : most_2;
        }
        union parcel_6 parcel_2;
        parcel_2.value = most_2;
        ompicc_atomic_store_pair(
            global,
            (__global unsigned long *)(thread.scratch + 256UL +
                                       (unsigned long)ompicc_team_id() * team_bytes_2 + 8UL),
            parcel_2.words[0]);
    }
    int is_last = ompicc_team_finishes_last_(&thread, finishes_last);
    if (OMPICC_SHUFFLES || OMPICC_SOLO) {
        if (!is_last) {
            return;
        }
    }
    double sum_3 = 0.0;
    unsigned count =
        ompicc_team_count() < ompicc_team_size() ? ompicc_team_count() : ompicc_team_size();
    if (is_last && ompicc_team_thread() < count) {
        union parcel_7 parcel;
        parcel.words[0] = ompicc_atomic_load_pair(
            global, (__global unsigned long *)(thread.scratch + 256UL +
                                               (unsigned long)ompicc_team_thread() * team_bytes_2));
        sum_3 = parcel.value;
        for (unsigned team = ompicc_team_thread() + ompicc_team_size(); team < ompicc_team_count();
             team += ompicc_team_size()) {
            union parcel_8 parcel_3;
            parcel_3.words[0] = ompicc_atomic_load_pair(
                global, (__global unsigned long *)(thread.scratch + 256UL +
                                                   (unsigned long)team * team_bytes_2));
            sum_3 += parcel_3.value;
        }
    }
    sum_3 = ompicc_total1_sum_(sum_3, is_last ? count : 1u, slots);
    if (is_last && ompicc_team_thread() == 0u) {
        if (!OMPICC_SHUFFLES) {
            sum_3 += *sum;
        }
        *sum = sum_3;
    }
    double most_3 = 0.0;
    unsigned count_2 =
        ompicc_team_count() < ompicc_team_size() ? ompicc_team_count() : ompicc_team_size();
    if (is_last && ompicc_team_thread() < count_2) {
        union parcel_9 parcel;
        parcel.words[0] = ompicc_atomic_load_pair(
            global,
            (__global unsigned long *)(thread.scratch + 256UL +
                                       (unsigned long)ompicc_team_thread() * team_bytes_2 + 8UL));
        most_3 = parcel.value;
        for (unsigned team = ompicc_team_thread() + ompicc_team_size(); team < ompicc_team_count();
             team += ompicc_team_size()) {
            union parcel_10 parcel_4;
            parcel_4.words[0] = ompicc_atomic_load_pair(
                global, (__global unsigned long *)(thread.scratch + 256UL +
                                                   (unsigned long)team * team_bytes_2 + 8UL));
            most_3 = parcel_4.value > most_3 ? parcel_4.value : most_3;
        }
    }
    most_3 = ompicc_total2_most_(most_3, is_last ? count_2 : 1u, slots_2);
    if (is_last && ompicc_team_thread() == 0u) {
        if (!OMPICC_SHUFFLES) {
            most_3 = *most > most_3 ? *most : most_3;
        }
        *most = most_3;
    }
}

__kernel void independent_l39(unsigned long state, unsigned long symbols, unsigned long scratch,
                              unsigned long team_bytes, unsigned long stacks,
                              unsigned long stack_bytes, unsigned long thread_limit,
                              unsigned long sum, unsigned long most, unsigned long n,
                              unsigned long m, unsigned long a)
{
    __local int finishes_last;
    __local double slots[32];
    __local double slots_2[32];
    independent_l39_(scratch, team_bytes, (__global double *)ompicc_aligned_word(sum),
                     (__global double *)ompicc_aligned_word(most), (int)n, (int)m,
                     (__global double *)ompicc_aligned_word(a), ompicc_team_address(&finishes_last),
                     ompicc_team_address(slots), ompicc_team_address(slots_2));
}
