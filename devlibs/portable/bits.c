/* GNU C's builtins that count and move bits, and the widening of a float's bits for `...`. */

int ompicc_leading_zeros32(unsigned word);
int ompicc_leading_zeros64(unsigned long word);
int ompicc_count_ones32(unsigned word);
int ompicc_count_ones64(unsigned long word);

int ompicc_builtin_clz(unsigned x)
{
    return ompicc_leading_zeros32(x);
}

int ompicc_builtin_clzl(unsigned long x)
{
    return ompicc_leading_zeros64(x);
}

int ompicc_builtin_ctz(unsigned x)
{
    return ompicc_count_ones32(~x & (x - 1));
}

int ompicc_builtin_ctzl(unsigned long x)
{
    return ompicc_count_ones64(~x & (x - 1));
}

int ompicc_builtin_clrsb(int x)
{
    return ompicc_leading_zeros32((unsigned)(x < 0 ? ~x : x)) - 1;
}

int ompicc_builtin_clrsbl(long x)
{
    return ompicc_leading_zeros64((unsigned long)(x < 0 ? ~x : x)) - 1;
}

int ompicc_builtin_popcount(unsigned x)
{
    return ompicc_count_ones32(x);
}

int ompicc_builtin_popcountl(unsigned long x)
{
    return ompicc_count_ones64(x);
}

int ompicc_builtin_parity(unsigned x)
{
    return ompicc_count_ones32(x) & 1;
}

int ompicc_builtin_parityl(unsigned long x)
{
    return ompicc_count_ones64(x) & 1;
}

int ffs(int x)
{
    return x != 0 ? ompicc_builtin_ctz((unsigned)x) + 1 : 0;
}

int ffsl(long x)
{
    return x != 0 ? ompicc_builtin_ctzl((unsigned long)x) + 1 : 0;
}

unsigned short ompicc_builtin_bswap16(unsigned short x)
{
    return (unsigned short)(x << 8 | x >> 8);
}

unsigned ompicc_builtin_bswap32(unsigned x)
{
    return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
}

unsigned long ompicc_builtin_bswap64(unsigned long x)
{
    return (unsigned long)ompicc_builtin_bswap32((unsigned)x) << 32 |
           ompicc_builtin_bswap32((unsigned)(x >> 32));
}

/* The bits of the double that equals the float with these bits, found without using `double`. */
unsigned long ompicc_widen_float_bits(unsigned bits)
{
    unsigned long sign = (unsigned long)(bits >> 31) << 63, fraction = bits & 0x7fffff;
    unsigned long biased = bits >> 23 & 0xff;
    if (biased == 0xff)
        return sign | 0x7ffUL << 52 | fraction << 29;
    if (biased != 0)
        return sign | (biased + 896) << 52 | fraction << 29;
    if (fraction == 0)
        return sign;
    int shift = ompicc_leading_zeros32((unsigned)fraction) - 8;
    return sign | (((896UL - (unsigned)shift) << 52) + (fraction << (29 + shift)));
}
