/* The last parameters of a kernel under OMPICC_LACKS_RESIDENCY: OMPICC_SLAB_ARGUMENTS buffers, and
 * a zero. The driver ignores an argument that the kernel cannot use, so it seems to use each. */
#define OMPICC_EACH_OF_4(X, n) X(n##0) X(n##1) X(n##2) X(n##3)
#define OMPICC_EACH_OF_16(X, n)                                                                    \
    OMPICC_EACH_OF_4(X, n##0)                                                                      \
    OMPICC_EACH_OF_4(X, n##1) OMPICC_EACH_OF_4(X, n##2) OMPICC_EACH_OF_4(X, n##3)
#define OMPICC_EACH_OF_64(X, n)                                                                    \
    OMPICC_EACH_OF_16(X, n##0)                                                                     \
    OMPICC_EACH_OF_16(X, n##1) OMPICC_EACH_OF_16(X, n##2) OMPICC_EACH_OF_16(X, n##3)
#define OMPICC_EACH_SLAB(X) OMPICC_EACH_OF_64(X, ompicc_slab0) OMPICC_EACH_OF_64(X, ompicc_slab1)
#define OMPICC_SLAB_PARAMETER(name) __global ulong *name,
#define OMPICC_SLAB_TERM(name) +(ulong)name
#define OMPICC_SLAB_PARAMETERS OMPICC_EACH_SLAB(OMPICC_SLAB_PARAMETER) int ompicc_uses_slabs
#define OMPICC_KEEP_SLABS                                                                          \
    if (ompicc_uses_slabs)                                                                         \
    *ompicc_slab0000 = OMPICC_EACH_SLAB(OMPICC_SLAB_TERM)
