/* IEEE 754 double arithmetic on integers, for devices that have none. Every result here is exact
 * or correctly rounded to nearest, subnormals included.
 *
 * A `double` in this file is only ever passed along: the compiler turns each operator on doubles
 * into a call of these functions. An operation takes its operands apart into an integer and a power
 * of two, works out the result with some bits to spare, and rounds once. Bits that are shifted out
 * leave a "sticky" one behind, which is all that rounding needs to know of them. */

typedef unsigned long Word;

Word ompicc_bits_of_double(double x);
double ompicc_double_of_bits(Word bits);
unsigned ompicc_bits_of_float(float x);
float ompicc_float_of_bits(unsigned bits);
int ompicc_leading_zeros64(Word x);
Word ompicc_multiply_high64(Word a, Word b);

enum { FRACTION_BITS = 52, BIAS = 1023, FLOAT_FRACTION_BITS = 23, FLOAT_BIAS = 127 };

/* The magnitude of a finite double is digits * 2^exponent. Unless it is zero, bit 52 leads. */
typedef struct {
    Word digits;
    int exponent;
} Parts;

typedef struct {
    Word high, low;
} Wide;

static Word sign_of(double x)
{
    return ompicc_bits_of_double(x) & 1UL << 63;
}

static Word magnitude_of(double x)
{
    return ompicc_bits_of_double(x) << 1 >> 1;
}

static int is_zero(double x)
{
    return magnitude_of(x) == 0;
}

static int is_finite(double x)
{
    return magnitude_of(x) < 0x7ffUL << FRACTION_BITS;
}

static int is_nan(double x)
{
    return magnitude_of(x) > 0x7ffUL << FRACTION_BITS;
}

static double infinity(Word sign)
{
    return ompicc_double_of_bits(sign | 0x7ffUL << FRACTION_BITS);
}

/* An operand that is a NaN passes its payload on. */
static double nan_of(double a, double b)
{
    Word bits = is_nan(a) ? ompicc_bits_of_double(a) : is_nan(b) ? ompicc_bits_of_double(b) : 0;
    return ompicc_double_of_bits(bits | 0xfffUL << (FRACTION_BITS - 1));
}

static Parts parts_of(double x)
{
    Word magnitude = magnitude_of(x), leading = 1UL << FRACTION_BITS;
    int field = (int)(magnitude >> FRACTION_BITS);
    if (field > 0)
        return (Parts){(magnitude & (leading - 1)) | leading, field - BIAS - FRACTION_BITS};
    int shift = ompicc_leading_zeros64(magnitude) - (63 - FRACTION_BITS);
    return (Parts){magnitude << shift, 1 - BIAS - FRACTION_BITS - shift};
}

/* The bits of digits * 2^exponent, without a sign, in the format that the last two describe. */
static Word round_to_format(Word digits, int exponent, int fraction_bits, int bias)
{
    if (digits == 0)
        return 0;
    int zeros = ompicc_leading_zeros64(digits), dropped = 63 - fraction_bits;
    int scale = exponent + 63 - zeros;
    digits <<= zeros;
    if (scale > bias)
        return (Word)(2 * bias + 1) << fraction_bits;
    if (scale < 1 - bias) {
        dropped += 1 - bias - scale;
        scale = 1 - bias;
    }
    if (dropped > 64)
        return 0;
    Word kept = digits >> 1 >> (dropped - 1), rest = digits << (64 - dropped), half = 1UL << 63;
    kept += rest > half || (rest == half && (kept & 1));
    /* The leading digit adds one to the exponent field, and so does a carry from rounding. */
    return ((Word)(scale + bias - 1) << fraction_bits) + kept;
}

static double rounded(Word sign, Word digits, int exponent)
{
    return ompicc_double_of_bits(sign | round_to_format(digits, exponent, FRACTION_BITS, BIAS));
}

static Word shift_sticky(Word digits, int count)
{
    if (count > 63)
        return digits != 0;
    return digits >> count | ((digits & ((1UL << count) - 1)) != 0);
}

double ompicc_soft_negate(double x)
{
    return ompicc_double_of_bits(ompicc_bits_of_double(x) ^ 1UL << 63);
}

double ompicc_soft_add(double a, double b)
{
    int in_order = magnitude_of(a) >= magnitude_of(b), opposed = sign_of(a) != sign_of(b);
    double large = in_order ? a : b, small = in_order ? b : a;
    if (!is_finite(large))
        return is_nan(large) || (opposed && !is_finite(small)) ? nan_of(a, b) : large;
    if (opposed && magnitude_of(a) == magnitude_of(b))
        return ompicc_double_of_bits(0);
    Parts x = parts_of(large), y = parts_of(small);
    Word first = x.digits << 10, second = shift_sticky(y.digits << 10, x.exponent - y.exponent);
    return rounded(sign_of(large), opposed ? first - second : first + second, x.exponent - 10);
}

double ompicc_soft_subtract(double a, double b)
{
    return ompicc_soft_add(a, is_nan(b) ? b : ompicc_soft_negate(b));
}

double ompicc_soft_multiply(double a, double b)
{
    Word sign = sign_of(a) ^ sign_of(b);
    if (!is_finite(a) || !is_finite(b))
        return is_nan(a) || is_nan(b) || is_zero(a) || is_zero(b) ? nan_of(a, b) : infinity(sign);
    Parts x = parts_of(a), y = parts_of(b);
    Word first = x.digits << 11, second = y.digits << 11;
    Word digits = ompicc_multiply_high64(first, second) | (first * second != 0);
    return rounded(sign, digits, x.exponent + y.exponent + 64 - 22);
}

double ompicc_soft_divide(double a, double b)
{
    Word sign = sign_of(a) ^ sign_of(b);
    if (is_nan(a) || is_nan(b) || (!is_finite(a) && !is_finite(b)) || (is_zero(a) && is_zero(b)))
        return nan_of(a, b);
    if (!is_finite(a) || is_zero(b))
        return infinity(sign);
    if (!is_finite(b))
        return ompicc_double_of_bits(sign);
    Parts x = parts_of(a), y = parts_of(b);
    Word quotient = 0, rest = x.digits;
    for (int step = 0; step < 5; step++) {
        Word next = (rest << 11) / y.digits;
        rest = (rest << 11) - next * y.digits;
        quotient = (quotient << 11) + next;
    }
    return rounded(sign, quotient << 1 | (rest != 0), x.exponent - y.exponent - 56);
}

/* One bit of the root for every two of the radicand, as on paper. */
double ompicc_soft_sqrt(double a)
{
    if (is_nan(a) || (sign_of(a) && !is_zero(a)))
        return nan_of(a, a);
    if (is_zero(a) || !is_finite(a))
        return a;
    Parts x = parts_of(a);
    int odd = x.exponent & 1;
    Word radicand = x.digits << (10 + odd), root = 0, rest = 0;
    for (int step = 0; step < 55; step++) {
        Word trial = root << 2 | 1;
        rest = rest << 2 | radicand >> 62;
        radicand <<= 2;
        root = root << 1 | (rest >= trial);
        rest -= rest >= trial ? trial : 0;
    }
    return rounded(0, root << 1 | (rest != 0), (x.exponent - odd - 56) / 2 - 1);
}

static Wide shift_wide_sticky(Wide x, int count)
{
    if (count <= 0)
        return x;
    if (count >= 64)
        return (Wide){0, shift_sticky(x.high, count - 64) | (x.low != 0)};
    return (Wide){x.high >> count, x.high << (64 - count) | shift_sticky(x.low, count)};
}

static double rounded_wide(Word sign, Wide x, int exponent)
{
    int excess = 64 - ompicc_leading_zeros64(x.high);
    return rounded(sign, shift_wide_sticky(x, excess).low, exponent + excess);
}

static double sum_of_wide(Word sign, Wide a, Word other_sign, Wide b, int exponent)
{
    if (sign == other_sign) {
        Word low = a.low + b.low;
        return rounded_wide(sign, (Wide){a.high + b.high + (low < a.low), low}, exponent);
    }
    if (a.high == b.high && a.low == b.low)
        return ompicc_double_of_bits(0);
    int in_order = a.high != b.high ? a.high > b.high : a.low > b.low;
    Wide large = a, small = b;
    if (!in_order)
        large = b, small = a;
    Wide difference = {large.high - small.high - (large.low < small.low), large.low - small.low};
    return rounded_wide(in_order ? sign : other_sign, difference, exponent);
}

double ompicc_soft_fma(double a, double b, double c)
{
    if (!is_finite(a) || !is_finite(b) || is_zero(a) || is_zero(b))
        return ompicc_soft_add(ompicc_soft_multiply(a, b), c);
    if (!is_finite(c))
        return c;
    if (is_zero(c))
        return ompicc_soft_multiply(a, b);
    Parts x = parts_of(a), y = parts_of(b), z = parts_of(c);
    Word first = x.digits << 10, second = y.digits << 11;
    Wide product = {ompicc_multiply_high64(first, second), first * second};
    Wide addend = {z.digits << 10, 0};
    int product_exponent = x.exponent + y.exponent - 21, addend_exponent = z.exponent - 74;
    int lead = product_exponent - addend_exponent;
    return sum_of_wide(sign_of(a) ^ sign_of(b), shift_wide_sticky(product, -lead), sign_of(c),
                       shift_wide_sticky(addend, lead),
                       lead > 0 ? product_exponent : addend_exponent);
}

double ompicc_soft_fmod(double a, double b)
{
    if (!is_finite(a) || is_nan(b) || is_zero(b))
        return nan_of(a, b);
    if (magnitude_of(a) < magnitude_of(b))
        return a;
    Parts x = parts_of(a), y = parts_of(b);
    Word rest = x.digits % y.digits;
    for (int left = x.exponent - y.exponent; left > 0; left -= 11)
        rest = (rest << (left < 11 ? left : 11)) % y.digits;
    return rounded(sign_of(a), rest, y.exponent);
}

double ompicc_soft_ldexp(double a, int count)
{
    if (!is_finite(a))
        return a;
    Parts x = parts_of(a);
    count = count > 4 * BIAS ? 4 * BIAS : count < -4 * BIAS ? -4 * BIAS : count;
    return rounded(sign_of(a), x.digits, x.exponent + count);
}

int ompicc_soft_ilogb(double a)
{
    int largest = 0x7fffffff;
    if (is_zero(a) || is_nan(a))
        return -largest - 1;
    return is_finite(a) ? parts_of(a).exponent + FRACTION_BITS : largest;
}

/* Numbers compare as these do. */
static long rank_of(double x)
{
    return sign_of(x) ? -(long)magnitude_of(x) : (long)magnitude_of(x);
}

int ompicc_soft_equal(double a, double b)
{
    return !is_nan(a) && rank_of(a) == rank_of(b);
}

int ompicc_soft_unequal(double a, double b)
{
    return !ompicc_soft_equal(a, b);
}

int ompicc_soft_less(double a, double b)
{
    return !is_nan(a) && !is_nan(b) && rank_of(a) < rank_of(b);
}

int ompicc_soft_less_equal(double a, double b)
{
    return !is_nan(a) && !is_nan(b) && rank_of(a) <= rank_of(b);
}

double ompicc_soft_from_unsigned(Word value)
{
    return rounded(0, value, 0);
}

double ompicc_soft_from_signed(long value)
{
    return rounded((Word)value & 1UL << 63, value < 0 ? -(Word)value : (Word)value, 0);
}

/* The low 64 bits of the integer part, which serves every integer type that can hold the value. */
Word ompicc_soft_to_integer(double a)
{
    Parts x = parts_of(a);
    if (x.exponent <= -64 || x.exponent >= 64)
        return 0;
    Word whole = x.exponent < 0 ? x.digits >> -x.exponent : x.digits << x.exponent;
    return sign_of(a) ? -whole : whole;
}

double ompicc_soft_from_float(float value)
{
    Word bits = ompicc_bits_of_float(value), leading = 1UL << FLOAT_FRACTION_BITS;
    Word sign = bits >> 31 << 63, fraction = bits & (leading - 1);
    int field = (int)(bits >> FLOAT_FRACTION_BITS & 0xff);
    if (field == 0xff)
        return ompicc_double_of_bits(ompicc_bits_of_double(infinity(sign)) |
                                     fraction << (FRACTION_BITS - FLOAT_FRACTION_BITS));
    return rounded(sign, field ? fraction | leading : fraction,
                   (field ? field : 1) - FLOAT_BIAS - FLOAT_FRACTION_BITS);
}

float ompicc_soft_to_float(double a)
{
    Parts x = parts_of(a);
    Word bits = round_to_format(x.digits, x.exponent, FLOAT_FRACTION_BITS, FLOAT_BIAS);
    if (is_nan(a))
        bits |= 1UL << (FLOAT_FRACTION_BITS - 1);
    return ompicc_float_of_bits((unsigned)(sign_of(a) >> 32 | bits));
}
