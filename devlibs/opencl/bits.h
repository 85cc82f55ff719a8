/* Numbers as their bits. */

#define ompicc_bits_of_float(value) as_uint(value)
#define ompicc_float_of_bits(bits) as_float((uint)(bits))

#define ompicc_bits_of_double(value) as_ulong(value)
#if !OMPICC_NO_DOUBLES
#define ompicc_double_of_bits(bits) as_double((ulong)(bits))
#else
#define ompicc_double_of_bits(bits) (bits)
#endif

#define ompicc_leading_zeros32(bits) ((int)clz((uint)(bits)))
#define ompicc_leading_zeros64(bits) ((int)clz((ulong)(bits)))
#define ompicc_count_ones32(bits) ((int)popcount((uint)(bits)))
#define ompicc_count_ones64(bits) ((int)popcount((ulong)(bits)))
#define ompicc_multiply_high64(a, b) mul_hi((ulong)(a), (ulong)(b))

/* Types through which an object of any other may be accessed. */
typedef short __attribute__((may_alias)) ompicc_alias_int16;
typedef int __attribute__((may_alias)) ompicc_alias_int32;
typedef long __attribute__((may_alias)) ompicc_alias_int64;
typedef unsigned short __attribute__((may_alias)) ompicc_alias_uint16;
typedef unsigned __attribute__((may_alias)) ompicc_alias_uint32;
typedef unsigned long __attribute__((may_alias)) ompicc_alias_uint64;
typedef float __attribute__((may_alias)) ompicc_alias_float32;
typedef double __attribute__((may_alias)) ompicc_alias_float64;
