/* Atomics. The first argument of each is the pointer's space: `global` or `local`. */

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

#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#define ompicc_atomic_and64(space, at, value) atom_and(at, (ulong)(value))
#define ompicc_atomic_or64(space, at, value) atom_or(at, (ulong)(value))
#define ompicc_atomic_xor64(space, at, value) atom_xor(at, (ulong)(value))
#define ompicc_atomic_umin64(space, at, value) atom_min(at, (ulong)(value))
#define ompicc_atomic_umax64(space, at, value) atom_max(at, (ulong)(value))
#define ompicc_atomic_min64(space, at, value) atom_min(at, (long)(value))
#define ompicc_atomic_max64(space, at, value) atom_max(at, (long)(value))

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
#else
OMPICC_ADD_BY_SWAPPING(ompicc_add_float_global, global, float, uint, ompicc_atomic_compare_swap32)
#endif
OMPICC_ADD_BY_SWAPPING(ompicc_add_float_local, local, float, uint, ompicc_atomic_compare_swap32)
#define ompicc_atomic_add_float(space, at, value) ompicc_add_float_##space(at, value)

#if OMPICC_NVIDIA
OMPICC_ADD_NATIVELY(ompicc_add_double_global, double, "atom.global.add.f64", "d")
#else
OMPICC_ADD_BY_SWAPPING(ompicc_add_double_global, global, double, ulong,
                       ompicc_atomic_compare_swap64)
#endif
OMPICC_ADD_BY_SWAPPING(ompicc_add_double_local, local, double, ulong, ompicc_atomic_compare_swap64)
#define ompicc_atomic_add_double(space, at, value) ompicc_add_double_##space(at, value)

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
