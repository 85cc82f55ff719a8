/* _Float16 is kept as its bits. Each operation is done in float, and rounded. */

unsigned ompicc_bits_of_float(float value);
float ompicc_float_of_bits(unsigned bits);

typedef union {
    _Float16 value;
    unsigned short bits;
} Half;

enum { SIGN = 0x8000, INFINITE = 0x7c00, SMALLEST_NORMAL = 0x400, DROPPED = 13 };

float ompicc_float_of_half(_Float16 value)
{
    unsigned bits = (Half){value}.bits, size = bits & ~SIGN;
    unsigned wide = size >= INFINITE          ? 0x7f800000 | size << DROPPED
                    : size >= SMALLEST_NORMAL ? (size << DROPPED) + 0x38000000
                                              : ompicc_bits_of_float((float)size * 0x1p-24f);
    return ompicc_float_of_bits((bits & SIGN) << 16 | wide);
}

_Float16 ompicc_half_of_float(float value)
{
    unsigned wide = ompicc_bits_of_float(value), size = wide & 0x7fffffff, bits = INFINITE;
    if (size > 0x7f800000)
        bits |= 0x200;
    else if (size < 0x38800000) /* Adding a half rounds it to a multiple of 2^-24. */
        bits = ompicc_bits_of_float(ompicc_float_of_bits(size) + 0.5f) - 0x3f000000;
    else if (size < 0x47800000)
        bits = (size - 0x38000000 + 0xfff + (size >> DROPPED & 1)) >> DROPPED;
    return (Half){.bits = (unsigned short)((wide >> 16 & SIGN) | bits)}.value;
}

/* An inexact float is made odd, so that it is not rounded a second time. */
_Float16 ompicc_half_of_double(double value)
{
    float near = (float)value;
    unsigned bits = ompicc_bits_of_float(near);
    if (near != value && !__builtin_isnan(value))
        bits = (bits - (value < 0 ? near < value : near > value)) | 1;
    return ompicc_half_of_float(ompicc_float_of_bits(bits));
}
