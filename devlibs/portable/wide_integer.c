/* The operations on __int128 that the compiler does not expand in place. Those that it does, such
 * as subtraction and comparison, may be used here. */

__extension__ typedef __int128 Signed;
__extension__ typedef unsigned __int128 Unsigned;

typedef union {
    Unsigned value;
    struct {
        unsigned long low, high;
    };
} Halves;

double fabs(double x);
double ldexp(double x, int exponent);
float ldexpf(float x, int exponent);
int ompicc_leading_zeros64(unsigned long word);

static Unsigned joined(unsigned long high, unsigned long low)
{
    return (Halves){.low = low, .high = high}.value;
}

static unsigned long high_half(Unsigned x)
{
    return (Halves){x}.high;
}

Unsigned ompicc_uint128_shift_left(Unsigned x, int count)
{
    unsigned long low = (unsigned long)x;
    if (count >= 64)
        return joined(low << (count - 64), 0);
    return joined(high_half(x) << count | low >> 1 >> (63 - count), low << count);
}

Unsigned ompicc_uint128_shift_right(Unsigned x, int count)
{
    unsigned long high = high_half(x);
    if (count >= 64)
        return high >> (count - 64);
    return joined(high >> count, (unsigned long)x >> count | high << 1 << (63 - count));
}

Signed ompicc_int128_shift_left(Signed x, int count)
{
    return (Signed)((Unsigned)x << count);
}

Signed ompicc_int128_shift_right(Signed x, int count)
{
    Unsigned sign = (Unsigned)(Signed)((long)high_half((Unsigned)x) >> 63);
    return (Signed)((((Unsigned)x ^ sign) >> count) ^ sign);
}

static int bit_length(Unsigned x)
{
    return high_half(x) != 0 ? 128 - ompicc_leading_zeros64(high_half(x))
                             : 64 - ompicc_leading_zeros64((unsigned long)x);
}

Unsigned ompicc_uint128_divide(Unsigned dividend, Unsigned divisor)
{
    if (high_half(dividend | divisor) == 0)
        return (unsigned long)dividend / (unsigned long)divisor;
    Unsigned quotient = 0;
    for (int shift = bit_length(dividend) - bit_length(divisor); shift >= 0; shift--) {
        quotient += quotient;
        if (dividend >= divisor << shift) {
            dividend -= divisor << shift;
            quotient += 1;
        }
    }
    return quotient;
}

Unsigned ompicc_uint128_remainder(Unsigned dividend, Unsigned divisor)
{
    return dividend - dividend / divisor * divisor;
}

static Unsigned magnitude(Signed x)
{
    return x < 0 ? -(Unsigned)x : (Unsigned)x;
}

Signed ompicc_int128_divide(Signed dividend, Signed divisor)
{
    Unsigned quotient = magnitude(dividend) / magnitude(divisor);
    return (Signed)((dividend < 0) != (divisor < 0) ? -quotient : quotient);
}

Signed ompicc_int128_remainder(Signed dividend, Signed divisor)
{
    return dividend - dividend / divisor * divisor;
}

/* The top 64 bits. The lowest says whether any below them is set, so that they round as all do. */
static unsigned long leading_bits(Unsigned x, int *dropped)
{
    *dropped = high_half(x) != 0 ? bit_length(x) - 64 : 0;
    Unsigned kept = x >> *dropped;
    return (unsigned long)kept | (kept << *dropped != x);
}

double ompicc_uint128_to_double(Unsigned x)
{
    int dropped = 0;
    double leading = (double)leading_bits(x, &dropped);
    return ldexp(leading, dropped);
}

float ompicc_uint128_to_float(Unsigned x)
{
    int dropped = 0;
    float leading = (float)leading_bits(x, &dropped);
    return ldexpf(leading, dropped);
}

double ompicc_int128_to_double(Signed x)
{
    return x < 0 ? -(double)magnitude(x) : (double)magnitude(x);
}

float ompicc_int128_to_float(Signed x)
{
    return x < 0 ? -(float)magnitude(x) : (float)magnitude(x);
}

Unsigned ompicc_int128_of_double(double x)
{
    unsigned long high = (unsigned long)(fabs(x) * 0x1p-64);
    Unsigned whole = joined(high, (unsigned long)(fabs(x) - (double)high * 0x1p64));
    return x < 0 ? -whole : whole;
}
