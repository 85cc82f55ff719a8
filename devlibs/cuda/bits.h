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
