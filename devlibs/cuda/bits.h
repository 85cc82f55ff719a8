/* Numbers as their bits. */

#define ompicc_bits_of_float(value) __float_as_uint(value)
#define ompicc_float_of_bits(bits) __uint_as_float(bits)

#define ompicc_bits_of_double(value) ((unsigned long)__double_as_longlong(value))
#define ompicc_double_of_bits(bits) __longlong_as_double((long long)(bits))

#define ompicc_leading_zeros32(bits) __clz((int)(bits))
#define ompicc_leading_zeros64(bits) __clzll((long long)(bits))
#define ompicc_count_ones32(bits) __popc(bits)
#define ompicc_count_ones64(bits) __popcll(bits)
#define ompicc_multiply_high64(a, b) ((unsigned long)__umul64hi(a, b))

/* Types through which an object of any other may be accessed. */
typedef short __attribute__((may_alias)) ompicc_alias_int16;
typedef int __attribute__((may_alias)) ompicc_alias_int32;
typedef long __attribute__((may_alias)) ompicc_alias_int64;
typedef unsigned short __attribute__((may_alias)) ompicc_alias_uint16;
typedef unsigned __attribute__((may_alias)) ompicc_alias_uint32;
typedef unsigned long __attribute__((may_alias)) ompicc_alias_uint64;
typedef float __attribute__((may_alias)) ompicc_alias_float32;
typedef double __attribute__((may_alias)) ompicc_alias_float64;
