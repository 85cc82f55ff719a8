/* The trigonometric functions and their inverses, for devices without doubles: Taylor series after
 * a reduction that is exact for every argument, however large. */

typedef unsigned long Word;

double copysign(double magnitude, double sign);
double fabs(double x);
double fma(double a, double b, double c);
double ldexp(double x, int count);
double sqrt(double x);
int ilogb(double x);
int ompicc_leading_zeros64(Word x);
Word ompicc_multiply_high64(Word a, Word b);

/* An angle of `quarters` right angles plus high + low, which is at most half of one. */
typedef struct {
    unsigned quarters;
    double high, low;
} Angle;

static double right_angle(void)
{
    return 0x1.921fb54442d18p+0;
}

/* What `right_angle` falls short by. */
static double right_angle_rest(void)
{
    return 0x1.1a62633145c07p-54;
}

/* The binary fraction of 2 / pi, after one word of zeros. */
static Word inverse_word(int index)
{
    switch (index) {
    case 1:
        return 0xa2f9836e4e441529;
    case 2:
        return 0xfc2757d1f534ddc0;
    case 3:
        return 0xdb6295993c439041;
    case 4:
        return 0xfe5163abdebbc561;
    case 5:
        return 0xb7246e3a424dd2e0;
    case 6:
        return 0x06492eea09d1921c;
    case 7:
        return 0xfe1deb1cb129a73e;
    case 8:
        return 0xe88235f52ebb4484;
    case 9:
        return 0xe99c7026b45f7e41;
    case 10:
        return 0x3991d639835339f4;
    case 11:
        return 0x9c845f8bbdf9283b;
    case 12:
        return 0x1ff897ffde05980f;
    case 13:
        return 0xef2f118b5a0a6d1f;
    case 14:
        return 0x6d367ecf27cb09b7;
    case 15:
        return 0x4f463f669e5fea2d;
    case 16:
        return 0x7527bac7ebe5f17b;
    case 17:
        return 0x3d0739f78a5292ea;
    case 18:
        return 0x6bfb5fb11f8d5d08;
    case 19:
        return 0x56033046fc7b6bab;
    default:
        return 0;
    }
}

/* The 64 bits of 2 / pi that start at the one worth 2^-position. */
static Word inverse_bits(int position)
{
    int index = (position + 63) / 64, shift = (position + 63) % 64;
    return inverse_word(index) << shift | inverse_word(index + 1) >> 1 >> (63 - shift);
}

/* `high` and `low` are a fraction of a right angle, of 128 bits. No double brings `high` to 0. */
static Angle angle_of_fraction(unsigned quarters, Word high, Word low, double sign)
{
    int zeros = ompicc_leading_zeros64(high);
    high = high << zeros | low >> 1 >> (63 - zeros);
    double head = sign * ldexp((double)(high >> 11), -53 - zeros);
    double tail = sign * ldexp((double)(high << 53 | low << zeros >> 11), -117 - zeros);
    double angle = head * right_angle();
    double rest = fma(head, right_angle(), -angle) + head * right_angle_rest();
    return (Angle){quarters, angle, rest + tail * right_angle()};
}

/* Payne and Hanek's method, for a finite x >= 0. Of x * 2 / pi only the last two whole bits and
 * the fraction matter, and those depend on a window of 192 bits of the constant. */
static Angle reduce(double x)
{
    if (x <= right_angle() / 2)
        return (Angle){0, x, 0};
    int exponent = ilogb(x) - 52;
    Word digits = (Word)ldexp(x, -exponent);
    Word first = inverse_bits(exponent - 1), second = inverse_bits(exponent + 63);
    Word third = inverse_bits(exponent + 127);
    Word bottom = digits * third, middle = digits * second + ompicc_multiply_high64(digits, third);
    Word top = digits * first + ompicc_multiply_high64(digits, second) + (middle < digits * second);
    Word high = top << 2 | middle >> 62, low = middle << 2 | bottom >> 62;
    unsigned quarters = (unsigned)(top >> 62);
    if (high >> 63)
        return angle_of_fraction(quarters + 1, ~high, ~low, -1);
    return angle_of_fraction(quarters, high, low, 1);
}

static double sine(Angle angle)
{
    int as_cosine = angle.quarters & 1;
    double x = angle.high, square = x * x, tail = 0;
    for (int n = 19 - as_cosine; n > 1; n -= 2)
        tail = -(1 + tail) * square / (n * (n - 1));
    double value = as_cosine ? 1 + (tail - x * angle.low) : x + fma(x, tail, angle.low);
    return angle.quarters & 2 ? -value : value;
}

static double cosine(Angle angle)
{
    angle.quarters++;
    return sine(angle);
}

static int is_finite(double x)
{
    return fabs(x) < __builtin_inf();
}

double ompicc_soft_sin(double x)
{
    return is_finite(x) ? copysign(1, x) * sine(reduce(fabs(x))) : __builtin_nan("");
}

double ompicc_soft_cos(double x)
{
    return is_finite(x) ? cosine(reduce(fabs(x))) : __builtin_nan("");
}

double ompicc_soft_tan(double x)
{
    if (!is_finite(x))
        return __builtin_nan("");
    Angle angle = reduce(fabs(x));
    return copysign(1, x) * sine(angle) / cosine(angle);
}

/* For x from 0 to 1. Above a half, atan x = pi / 4 + atan((x - 1) / (x + 1)). */
static double arctangent(double x)
{
    double eighths = x > 0.5, near = eighths ? (x - 1) / (x + 1) : x;
    double square = near * near, tail = 0;
    for (int n = 55; n > 1; n -= 2)
        tail = -(tail + 1.0 / n) * square;
    return eighths * right_angle() / 2 + (near + fma(near, tail, eighths * right_angle_rest() / 2));
}

double ompicc_soft_atan2(double y, double x)
{
    if (x != x || y != y)
        return x + y;
    double across = fabs(x), up = fabs(y), leftwards = copysign(1, x) < 0;
    int is_steep = up > across;
    double slope = up == across ? up != 0 : is_steep ? across / up : up / across;
    double part = is_steep == leftwards ? arctangent(slope) : -arctangent(slope);
    double quarters = is_steep ? 1 : 2 * leftwards;
    return copysign(quarters * right_angle() + (part + quarters * right_angle_rest()), y);
}

double ompicc_soft_atan(double x)
{
    return ompicc_soft_atan2(x, 1);
}

double ompicc_soft_asin(double x)
{
    return ompicc_soft_atan2(x, sqrt(fma(-x, x, 1)));
}

double ompicc_soft_acos(double x)
{
    return ompicc_soft_atan2(sqrt(fma(-x, x, 1)), x);
}
