/* Atomics, on global or shared memory. CUDA's are relaxed and have the device's scope, and PTX
 * takes a volatile access for a relaxed one. */

#define ompicc_is_private(pointer) __isLocal(pointer)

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

#define ompicc_atomic_add_float(at, value) atomicAdd(at, value)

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

#define ompicc_atomic_load_pair ompicc_atomic_load64
#define ompicc_atomic_store_pair ompicc_atomic_store64
