/* Atomics, as the host compiler's builtins. */

#define ompicc_atomic_load32(at) __atomic_load_n(at, __ATOMIC_RELAXED)
#define ompicc_atomic_store32(at, value) __atomic_store_n(at, value, __ATOMIC_RELAXED)
#define ompicc_atomic_compare_swap32(at, expected, value)                                          \
    __sync_val_compare_and_swap(at, expected, value)
#define ompicc_atomic_swap32(at, value) __atomic_exchange_n(at, value, __ATOMIC_RELAXED)
#define ompicc_atomic_add32(at, value) __atomic_fetch_add(at, value, __ATOMIC_RELAXED)
#define ompicc_atomic_and32(at, value) __atomic_fetch_and(at, value, __ATOMIC_RELAXED)
#define ompicc_atomic_or32(at, value) __atomic_fetch_or(at, value, __ATOMIC_RELAXED)
#define ompicc_atomic_xor32(at, value) __atomic_fetch_xor(at, value, __ATOMIC_RELAXED)

#define ompicc_atomic_load64 ompicc_atomic_load32
#define ompicc_atomic_store64 ompicc_atomic_store32
#define ompicc_atomic_compare_swap64 ompicc_atomic_compare_swap32
#define ompicc_atomic_swap64 ompicc_atomic_swap32
#define ompicc_atomic_add64 ompicc_atomic_add32
#define ompicc_atomic_and64 ompicc_atomic_and32
#define ompicc_atomic_or64 ompicc_atomic_or32
#define ompicc_atomic_xor64 ompicc_atomic_xor32

/* Stores `update`, an expression in `old` and `value`, as long as `condition` holds. */
#define OMPICC_UPDATE(name, type, condition, update)                                               \
    OMPICC_INLINE type name(type *at, type value)                                                  \
    {                                                                                              \
        type old, next;                                                                            \
        __atomic_load(at, &old, __ATOMIC_RELAXED);                                                 \
        do                                                                                         \
            next = update;                                                                         \
        while ((condition) && !__atomic_compare_exchange(at, &old, &next, 1, __ATOMIC_RELAXED,     \
                                                         __ATOMIC_RELAXED));                       \
        return old;                                                                                \
    }

OMPICC_UPDATE(ompicc_atomic_umin32, unsigned, value < old, value)
OMPICC_UPDATE(ompicc_atomic_umax32, unsigned, value > old, value)
OMPICC_UPDATE(ompicc_atomic_min32, int, value < old, value)
OMPICC_UPDATE(ompicc_atomic_max32, int, value > old, value)
OMPICC_UPDATE(ompicc_atomic_umin64, unsigned long, value < old, value)
OMPICC_UPDATE(ompicc_atomic_umax64, unsigned long, value > old, value)
OMPICC_UPDATE(ompicc_atomic_min64, long, value < old, value)
OMPICC_UPDATE(ompicc_atomic_max64, long, value > old, value)

OMPICC_UPDATE(ompicc_atomic_add_float, float, 1, old + value)
OMPICC_UPDATE(ompicc_atomic_add_double, double, 1, old + value)

#define ompicc_atomic_load_pair ompicc_atomic_load64
#define ompicc_atomic_store_pair ompicc_atomic_store64
