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
