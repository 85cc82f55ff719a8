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
