/* The functions of math.h whose results are exact, for devices without doubles. Their operators
 * become calls into soft_arithmetic.c. */

typedef unsigned long Word;

Word ompicc_bits_of_double(double x);
double ompicc_double_of_bits(Word bits);
Word ompicc_atomic_load64(Word *place);
Word ompicc_atomic_compare_swap64(Word *place, Word expected, Word desired);
double ompicc_soft_fmod(double a, double b);
int ompicc_soft_ilogb(double a);

enum { FRACTION_BITS = 52, BIAS = 1023 };

double ompicc_soft_fabs(double x)
{
    return ompicc_double_of_bits(ompicc_bits_of_double(x) << 1 >> 1);
}

double ompicc_soft_copysign(double magnitude, double sign)
{
    return ompicc_double_of_bits(ompicc_bits_of_double(magnitude) << 1 >> 1 |
                                 ompicc_bits_of_double(sign) >> 63 << 63);
}

double ompicc_soft_trunc(double x)
{
    Word bits = ompicc_bits_of_double(x);
    int exponent = (int)(bits >> FRACTION_BITS & 0x7ff) - BIAS;
    int dropped = exponent < 0 ? 63 : exponent > FRACTION_BITS ? 0 : FRACTION_BITS - exponent;
    return ompicc_double_of_bits(bits >> dropped << dropped);
}

double ompicc_soft_floor(double x)
{
    double whole = ompicc_soft_trunc(x);
    return x < whole ? whole - 1 : whole;
}

double ompicc_soft_ceil(double x)
{
    return -ompicc_soft_floor(-x);
}

double ompicc_soft_round(double x)
{
    double whole = ompicc_soft_trunc(x);
    return ompicc_soft_fabs(x - whole) >= 0.5 ? whole + ompicc_soft_copysign(1, x) : whole;
}

/* From 2^52 on, a double has no room for a fraction, so the addition does the rounding. */
double ompicc_soft_rint(double x)
{
    double size = ompicc_soft_fabs(x);
    return size < 0x1p52 ? ompicc_soft_copysign(size + 0x1p52 - 0x1p52, x) : x;
}

double ompicc_soft_fmax(double a, double b)
{
    return a < b || a != a ? b : a;
}

double ompicc_soft_fmin(double a, double b)
{
    return b < a || a != a ? b : a;
}

double ompicc_soft_fdim(double a, double b)
{
    return a <= b ? 0 : a - b;
}

double ompicc_soft_logb(double x)
{
    if (x == 0)
        return -__builtin_inf();
    return ompicc_soft_fabs(x) < __builtin_inf() ? ompicc_soft_ilogb(x) : ompicc_soft_fabs(x);
}

double ompicc_soft_nextafter(double from, double to)
{
    if (from != from || to != to)
        return from + to;
    if (from == to)
        return to;
    if (from == 0)
        return ompicc_soft_copysign(0x1p-1074, to);
    Word bits = ompicc_bits_of_double(from);
    return ompicc_double_of_bits((from < to) == (from > 0) ? bits + 1 : bits - 1);
}

/* Reducing by twice the divisor tells whether the quotient is odd, which decides a tie. */
double ompicc_soft_remainder(double a, double b)
{
    double divisor = ompicc_soft_fabs(b);
    double rest = ompicc_soft_fmod(ompicc_soft_fabs(a), 2 * divisor);
    int is_odd = rest >= divisor;
    if (is_odd)
        rest -= divisor;
    double gap = divisor - rest;
    if (rest > gap || (rest == gap && is_odd))
        rest = -gap;
    return ompicc_bits_of_double(a) >> 63 ? -rest : rest;
}

double ompicc_soft_atomic_add(double *place, double value)
{
    Word seen = ompicc_atomic_load64((Word *)place), expected;
    do {
        expected = seen;
        Word sum = ompicc_bits_of_double(ompicc_double_of_bits(expected) + value);
        seen = ompicc_atomic_compare_swap64((Word *)place, expected, sum);
    } while (seen != expected);
    return ompicc_double_of_bits(seen);
}
