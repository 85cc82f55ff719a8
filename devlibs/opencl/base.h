/* What the other files here build on. */

#define OMPICC_INLINE static inline __attribute__((always_inline))

/* A kernel that runs on a device without them only copies its doubles. */
#if OMPICC_NO_DOUBLES
#define double ulong
#else
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
/* Mesa 25.0 rounds a negative double that lies half way towards zero. */
#if OMPICC_MESA
#define rint(x) copysign(rint(fabs(x)), x)
#endif
