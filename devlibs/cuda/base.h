/* What the other files here build on. */

#define OMPICC_INLINE static __device__ __forceinline__
