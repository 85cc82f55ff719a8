/* Numbers as their bits. */

#define OMPICC_PUN(from, to, value)                                                                \
    (((union {                                                                                     \
         from given;                                                                               \
         to taken;                                                                                 \
     }){value})                                                                                    \
         .taken)
#define ompicc_bits_of_float(value) OMPICC_PUN(float, unsigned, value)
#define ompicc_float_of_bits(bits) OMPICC_PUN(unsigned, float, bits)
#define ompicc_bits_of_double(value) OMPICC_PUN(double, unsigned long, value)
#define ompicc_double_of_bits(bits) OMPICC_PUN(unsigned long, double, bits)

OMPICC_INLINE int ompicc_leading_zeros32(unsigned bits)
{
    return bits ? __builtin_clz(bits) : 32;
}

OMPICC_INLINE int ompicc_leading_zeros64(unsigned long bits)
{
    return bits ? __builtin_clzl(bits) : 64;
}

#define ompicc_count_ones32(bits) __builtin_popcount(bits)
#define ompicc_count_ones64(bits) __builtin_popcountl(bits)
#define ompicc_multiply_high64(a, b) ((unsigned long)((unsigned __int128)(a) * (b) >> 64))
