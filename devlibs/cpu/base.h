/* What every file for the cpu module starts with. */
#define OMPICC_HIDDEN __attribute__((visibility("hidden")))
#define OMPICC_EXPORT __attribute__((visibility("protected")))
#define OMPICC_EXPORT_COMMON __attribute__((visibility("default"), weak))
#define OMPICC_PER_THREAD OMPICC_EXPORT_COMMON _Thread_local
#define OMPICC_CLONE(target) static __attribute__((noinline)) target

/* A debugger shows the variables of a function that has a frame of its own best. */
#ifdef __OPTIMIZE__
#define OMPICC_INLINE static inline __attribute__((always_inline))
#else
#define OMPICC_INLINE static inline
#endif

#ifdef __x86_64__
#define OMPICC_X86_64 1
#define OMPICC_AVX2 __attribute__((target("avx2,fma,bmi2")))
#define OMPICC_AVX512 __attribute__((target("avx2,fma,bmi2,avx512f,avx512vl,avx512dq,avx512bw")))
#define ompicc_has_avx2()                                                                          \
    (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&                            \
     __builtin_cpu_supports("bmi2"))
#define ompicc_has_avx512()                                                                        \
    (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&                   \
     __builtin_cpu_supports("avx512bw"))
#else
#define OMPICC_X86_64 0
#define OMPICC_AVX2
#define OMPICC_AVX512
#define ompicc_has_avx2() 0
#define ompicc_has_avx512() 0
#endif

/* For the clone that nearly every x86-64 passes over, which need not be worth a long build. */
#if OMPICC_X86_64 && defined __OPTIMIZE__ && !defined __clang__
#define OMPICC_SELDOM_USED __attribute__((optimize("O1")))
#else
#define OMPICC_SELDOM_USED
#endif

/* An array that gcc fills by memcpy stays in memory. Before version 12, the attribute would also
 * undo the command line's -ffp-contract. */
#if defined __OPTIMIZE__ && !defined __clang__ && __GNUC__ >= 12
#define OMPICC_KEEPS_COPY_LOOPS __attribute__((optimize("no-tree-loop-distribute-patterns")))
#else
#define OMPICC_KEEPS_COPY_LOOPS
#endif

OMPICC_PER_THREAD const struct ompicc_place *ompicc_place;

#define ompicc_stop() (ompicc_place->stop(ompicc_place), __builtin_unreachable())
#define ompicc_stack_is_low() ((char *)__builtin_frame_address(0) < ompicc_place->stack_limit)
