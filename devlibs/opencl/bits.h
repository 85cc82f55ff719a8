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
