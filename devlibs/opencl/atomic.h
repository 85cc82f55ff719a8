/* Atomics. The first argument of each is the pointer's space: `global` or `local`. All are relaxed,
 * and those on global memory are atomic for the whole device. OpenCL 1.2 says so of its functions,
 * but later versions give those the scope of a group, so there the scope is named. */

#if !OMPICC_NO_LONG_ATOMICS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif
#if OMPICC_SCOPED_ATOMICS
#define OMPICC_SCOPE_global memory_scope_device
#define OMPICC_SCOPE_local memory_scope_work_group
#define OMPICC_CELL(space, type, at) (volatile space atomic_##type *)(at)
#define OMPICC_UPDATE(old, new, space, type, at, value)                                            \
    atomic_##new##_explicit(OMPICC_CELL(space, type, at), (type)(value), memory_order_relaxed,     \
                            OMPICC_SCOPE_##space)
#define OMPICC_COMPARE_SWAP(old, space, type, at, expected, value)                                 \
    ({                                                                                             \
        type ompicc_seen = (type)(expected);                                                       \
        atomic_compare_exchange_strong_explicit(OMPICC_CELL(space, type, at), &ompicc_seen,        \
                                                (type)(value), memory_order_relaxed,               \
                                                memory_order_relaxed, OMPICC_SCOPE_##space);       \
        ompicc_seen;                                                                               \
    })
#else
#define OMPICC_UPDATE(old, new, space, type, at, value) old(at, (type)(value))
#define OMPICC_COMPARE_SWAP(old, space, type, at, expected, value)                                 \
    old(at, (type)(expected), (type)(value))
#endif

#define ompicc_atomic_compare_swap32(space, at, expected, value)                                   \
    OMPICC_COMPARE_SWAP(atomic_cmpxchg, space, uint, at, expected, value)
#define ompicc_atomic_swap32(space, at, value)                                                     \
    OMPICC_UPDATE(atomic_xchg, exchange, space, uint, at, value)
#define ompicc_atomic_add32(space, at, value)                                                      \
    OMPICC_UPDATE(atomic_add, fetch_add, space, uint, at, value)
#define ompicc_atomic_and32(space, at, value)                                                      \
    OMPICC_UPDATE(atomic_and, fetch_and, space, uint, at, value)
#define ompicc_atomic_or32(space, at, value)                                                       \
    OMPICC_UPDATE(atomic_or, fetch_or, space, uint, at, value)
#define ompicc_atomic_xor32(space, at, value)                                                      \
    OMPICC_UPDATE(atomic_xor, fetch_xor, space, uint, at, value)
#define ompicc_atomic_umin32(space, at, value)                                                     \
    OMPICC_UPDATE(atomic_min, fetch_min, space, uint, at, value)
#define ompicc_atomic_umax32(space, at, value)                                                     \
    OMPICC_UPDATE(atomic_max, fetch_max, space, uint, at, value)
#define ompicc_atomic_min32(space, at, value)                                                      \
    OMPICC_UPDATE(atomic_min, fetch_min, space, int, at, value)
#define ompicc_atomic_max32(space, at, value)                                                      \
    OMPICC_UPDATE(atomic_max, fetch_max, space, int, at, value)

#define ompicc_atomic_compare_swap64(space, at, expected, value)                                   \
    OMPICC_COMPARE_SWAP(atom_cmpxchg, space, ulong, at, expected, value)
#define ompicc_atomic_swap64(space, at, value)                                                     \
    OMPICC_UPDATE(atom_xchg, exchange, space, ulong, at, value)
#define ompicc_atomic_add64(space, at, value)                                                      \
    OMPICC_UPDATE(atom_add, fetch_add, space, ulong, at, value)
#define ompicc_atomic_and64(space, at, value)                                                      \
    OMPICC_UPDATE(atom_and, fetch_and, space, ulong, at, value)
#define ompicc_atomic_or64(space, at, value)                                                       \
    OMPICC_UPDATE(atom_or, fetch_or, space, ulong, at, value)
#define ompicc_atomic_xor64(space, at, value)                                                      \
    OMPICC_UPDATE(atom_xor, fetch_xor, space, ulong, at, value)
#define ompicc_atomic_umin64(space, at, value)                                                     \
    OMPICC_UPDATE(atom_min, fetch_min, space, ulong, at, value)
#define ompicc_atomic_umax64(space, at, value)                                                     \
    OMPICC_UPDATE(atom_max, fetch_max, space, ulong, at, value)
#define ompicc_atomic_min64(space, at, value)                                                      \
    OMPICC_UPDATE(atom_min, fetch_min, space, long, at, value)
#define ompicc_atomic_max64(space, at, value)                                                      \
    OMPICC_UPDATE(atom_max, fetch_max, space, long, at, value)

/* PTX takes a volatile access for a relaxed atomic one. OpenCL 1.2 has only updates. */
#if OMPICC_NVIDIA
#define OMPICC_LOAD(old, space, type, at) (*(volatile space type *)(at))
#define OMPICC_STORE(old, space, type, at, value) (*(volatile space type *)(at) = (value))
#elif OMPICC_SCOPED_ATOMICS
#define OMPICC_LOAD(old, space, type, at)                                                          \
    atomic_load_explicit(OMPICC_CELL(space, type, at), memory_order_relaxed, OMPICC_SCOPE_##space)
#define OMPICC_STORE(old, space, type, at, value) OMPICC_UPDATE(, store, space, type, at, value)
#else
#define OMPICC_LOAD(old, space, type, at) old(at, (type)0)
#define OMPICC_STORE(old, space, type, at, value) old(at, (type)(value))
#endif
#define ompicc_atomic_load32(space, at) OMPICC_LOAD(atomic_or, space, uint, at)
#define ompicc_atomic_store32(space, at, value) OMPICC_STORE(atomic_xchg, space, uint, at, value)
#define ompicc_atomic_load64(space, at) OMPICC_LOAD(atom_or, space, ulong, at)
#define ompicc_atomic_store64(space, at, value) OMPICC_STORE(atom_xchg, space, ulong, at, value)

/* OpenCL 1.2 cannot add to a real number. The first guess may be wrong, so a plain load will do,
 * though not for a simulator that looks for races. */
#if OMPICC_SIMULATED
#define OMPICC_FIRST_GUESS(space, bits, at) 0
#else
#define OMPICC_FIRST_GUESS(space, bits, at) (*(volatile space bits *)(at))
#endif
#define OMPICC_ADD_BY_SWAPPING(name, space, real, bits, compare_swap)                              \
    static real name(space real *at, real value)                                                   \
    {                                                                                              \
        bits seen = OMPICC_FIRST_GUESS(space, bits, at), expected;                                 \
        do {                                                                                       \
            expected = seen;                                                                       \
            seen = compare_swap(space, (space bits *)at, expected,                                 \
                                as_##bits(as_##real(expected) + value));                           \
        } while (seen != expected);                                                                \
        return as_##real(seen);                                                                    \
    }
#define OMPICC_ADD_NATIVELY(name, real, instruction, constraint)                                   \
    static real name(global real *at, real value)                                                  \
    {                                                                                              \
        real old;                                                                                  \
        __asm__ volatile(instruction " %0, [%1], %2;"                                              \
                         : "=" constraint(old)                                                     \
                         : "l"(at), constraint(value)                                              \
                         : "memory");                                                              \
        return old;                                                                                \
    }

#if OMPICC_NVIDIA
OMPICC_ADD_NATIVELY(ompicc_add_float_global, float, "atom.global.add.f32", "f")
#elif OMPICC_FLOAT_ATOMICS && defined __opencl_c_ext_fp32_global_atomic_add
#define ompicc_add_float_global(at, value) OMPICC_UPDATE(, fetch_add, global, float, at, value)
#else
OMPICC_ADD_BY_SWAPPING(ompicc_add_float_global, global, float, uint, ompicc_atomic_compare_swap32)
#endif
#if OMPICC_FLOAT_ATOMICS && defined __opencl_c_ext_fp32_local_atomic_add
#define ompicc_add_float_local(at, value) OMPICC_UPDATE(, fetch_add, local, float, at, value)
#else
OMPICC_ADD_BY_SWAPPING(ompicc_add_float_local, local, float, uint, ompicc_atomic_compare_swap32)
#endif
#define ompicc_atomic_add_float(space, at, value) ompicc_add_float_##space(at, value)

#if OMPICC_NVIDIA
OMPICC_ADD_NATIVELY(ompicc_add_double_global, double, "atom.global.add.f64", "d")
#elif OMPICC_FLOAT_ATOMICS && defined __opencl_c_ext_fp64_global_atomic_add
#define ompicc_add_double_global(at, value) OMPICC_UPDATE(, fetch_add, global, double, at, value)
#else
OMPICC_ADD_BY_SWAPPING(ompicc_add_double_global, global, double, ulong,
                       ompicc_atomic_compare_swap64)
#endif
#if OMPICC_FLOAT_ATOMICS && defined __opencl_c_ext_fp64_local_atomic_add
#define ompicc_add_double_local(at, value) OMPICC_UPDATE(, fetch_add, local, double, at, value)
#else
OMPICC_ADD_BY_SWAPPING(ompicc_add_double_local, local, double, ulong, ompicc_atomic_compare_swap64)
#endif
#define ompicc_atomic_add_double(space, at, value) ompicc_add_double_##space(at, value)

#if OMPICC_NO_LONG_ATOMICS
#define OMPICC_HALF(space, at, index) ((space uint *)(at) + (index))
#define ompicc_atomic_load_pair(space, at)                                                         \
    upsample(ompicc_atomic_load32(space, OMPICC_HALF(space, at, 1)),                               \
             ompicc_atomic_load32(space, OMPICC_HALF(space, at, 0)))
#define ompicc_atomic_store_pair(space, at, value)                                                 \
    (ompicc_atomic_store32(space, OMPICC_HALF(space, at, 0), (uint)(value)),                       \
     ompicc_atomic_store32(space, OMPICC_HALF(space, at, 1), (uint)((ulong)(value) >> 32)))
#else
#define ompicc_atomic_load_pair ompicc_atomic_load64
#define ompicc_atomic_store_pair ompicc_atomic_store64
#endif
