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

struct Matrix {
    int rows;
    int entries;
    int *row_start;
    int *column;
    double *value;
};

static __device__ double ompicc_total1_sum_(double value, unsigned count,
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

#line 43 "samples/sparse.c"
static __device__ __forceinline__ void main_l43_(struct Matrix *OMPICC_RESTRICT a,
                                                 double (*OMPICC_RESTRICT x)[1000],
                                                 double (*y)[1000], double *slots)
{
    int i_bound;
    unsigned i_count;
    i_bound = a->rows;
    i_count = 0 < i_bound ? (unsigned)i_bound : 0u;
    unsigned long total;
    unsigned long first;
    unsigned long end;
    unsigned long iteration;
    int i;
    total = (unsigned long)i_count;
    first = (unsigned long)ompicc_team_id();
    end = total;
    if (OMPICC_CONTIGUOUS) {
        unsigned long each = total / (unsigned long)ompicc_team_count();
        unsigned long longer = total % (unsigned long)ompicc_team_count();
        unsigned long first_2 =
            (unsigned long)ompicc_team_id() * each +
            ((unsigned long)ompicc_team_id() < longer ? (unsigned long)ompicc_team_id() : longer);
        unsigned long end_2 =
            first_2 + each + (unsigned long)((unsigned long)ompicc_team_id() < longer);
        first = first_2;
        end = end_2;
    }
    iteration = first;
    i = (int)iteration;
    int looping = 1;
    looping = iteration < end != 0;
    do {
        double sum;
#line 45
        if (looping) {
            sum = 0.0;
        }
        int k_first;
        int k_bound;
        unsigned k_count;
        double sum_2;
#line 46
        if (looping) {
            k_first = a->row_start[i];
            k_bound = a->row_start[i + 1];
            k_count = k_first < k_bound ? (unsigned)k_bound - (unsigned)k_first : 0u;
            sum_2 = 0.0;
            {
                unsigned total = k_count;
                unsigned first = ompicc_team_thread();
                unsigned end_3 = total;
                if (OMPICC_CONTIGUOUS) {
                    unsigned each = total / ompicc_team_size();
                    unsigned longer = total % ompicc_team_size();
                    unsigned first_3 =
                        ompicc_team_thread() * each +
                        (ompicc_team_thread() < longer ? ompicc_team_thread() : longer);
                    unsigned end_4 = first_3 + each + (unsigned)(ompicc_team_thread() < longer);
                    first = first_3;
                    end_3 = end_4;
                }
                unsigned iteration_2 = first;
                int k = (int)((unsigned)k_first + iteration_2);
                for (; iteration_2 < end_3;
                     iteration_2 += OMPICC_CONTIGUOUS ? 1u : ompicc_team_size(),
                     k += (int)(OMPICC_CONTIGUOUS ? 1u : ompicc_team_size())) {
#line 48
                    sum_2 += a->value[k] * (*x)[a->column[k]];
                }
            }
        }
#line 46
        double sum_3 = 0.0;
        if (looping) {
            sum_3 = sum_2;
        }
        sum_3 = ompicc_total1_sum_(sum_3, ompicc_team_size(), slots);
        sum_2 = sum_3;
        if (looping) {
            sum += sum_2;
        }
#line 49
        ompicc_team_barrier();
        if (ompicc_team_thread() == 0u) {
            if (looping) {
                (*y)[i] = sum;
            }
        }
#line 43
        if (looping) {
            iteration += (unsigned long)(OMPICC_CONTIGUOUS ? 1u : ompicc_team_count());
            i += (int)(OMPICC_CONTIGUOUS ? 1u : ompicc_team_count());
            looping = iteration < end != 0;
        }
        ompicc_team_barrier();
    } while (looping);
}

extern "C" __global__ void main_l43(unsigned long state, unsigned long symbols,
                                    unsigned long scratch, unsigned long team_bytes,
                                    unsigned long stacks, unsigned long stack_bytes,
                                    unsigned long thread_limit, struct Matrix *OMPICC_RESTRICT a,
                                    double (*OMPICC_RESTRICT x)[1000], double (*y)[1000])
{
    __shared__ double slots[32];
    main_l43_(ompicc_aligned(a), x, y, slots);
}
