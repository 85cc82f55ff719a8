/* complex.h, and the multiplication and division of C's Annex G.
 *
 * Branch cuts follow the sign of zero. The inverse functions use Kahan's formulas, which lose no
 * digits near the branch points. The compiler derives most float functions from the double ones. */

typedef _Complex double Complex;
typedef _Complex float ComplexFloat;

double asinh(double x);
double atan2(double y, double x);
double copysign(double magnitude, double sign);
double cos(double x);
double cosh(double x);
double exp(double x);
double fabs(double x);
double fmax(double x, double y);
double fmin(double x, double y);
double hypot(double x, double y);
double log(double x);
double log1p(double x);
double sin(double x);
double sinh(double x);
double sqrt(double x);
float atan2f(float y, float x);
float copysignf(float magnitude, float sign);
float cosf(float x);
float expf(float x);
float hypotf(float x, float y);
float sinf(float x);

/* An infinite part becomes 1 and any other 0, with its sign. */
static double direction(double part)
{
    return copysign(__builtin_isinf(part) ? 1 : 0, part);
}

static double zero_if_nan(double part)
{
    return __builtin_isnan(part) ? copysign(0, part) : part;
}

static int is_infinite(Complex z)
{
    return __builtin_isinf(__real__ z) || __builtin_isinf(__imag__ z);
}

/* A product with an infinite factor is infinite, also where the plain formula gives NaN. */
Complex ompicc_complex_multiply(Complex left, Complex right)
{
    double a = __real__ left, b = __imag__ left, c = __real__ right, d = __imag__ right;
    double x = a * c - b * d, y = a * d + b * c;
    if (x != x && y != y && (is_infinite(left) || is_infinite(right))) {
        a = is_infinite(left) ? direction(a) : zero_if_nan(a);
        b = is_infinite(left) ? direction(b) : zero_if_nan(b);
        c = is_infinite(right) ? direction(c) : zero_if_nan(c);
        d = is_infinite(right) ? direction(d) : zero_if_nan(d);
        x = __builtin_inf() * (a * c - b * d);
        y = __builtin_inf() * (a * d + b * c);
    }
    return __builtin_complex(x, y);
}

static float recovered_part(float part, float other)
{
    if (__builtin_isinf(part) || __builtin_isinf(other))
        return copysignf(__builtin_isinf(part) ? 1 : 0, part);
    return __builtin_isnan(part) ? copysignf(0, part) : part;
}

ComplexFloat ompicc_complex_multiplyf(ComplexFloat left, ComplexFloat right)
{
    float a = __real__ left, b = __imag__ left, c = __real__ right, d = __imag__ right;
    float x = a * c - b * d, y = a * d + b * c;
    if (x != x && y != y &&
        (__builtin_isinf(a) || __builtin_isinf(b) || __builtin_isinf(c) || __builtin_isinf(d))) {
        float p = recovered_part(a, b), q = recovered_part(b, a);
        float r = recovered_part(c, d), s = recovered_part(d, c);
        x = __builtin_inff() * (p * r - q * s);
        y = __builtin_inff() * (p * s + q * r);
    }
    return __builtin_complex(x, y);
}

/* The quotient where the formula gave NaN: a zero divisor, or one infinite operand. */
static Complex special_quotient(Complex dividend, Complex divisor, Complex computed)
{
    double a = __real__ dividend, b = __imag__ dividend, c = __real__ divisor, d = __imag__ divisor;
    double scale = 0;
    if (c == 0 && d == 0)
        return dividend * copysign(__builtin_inf(), c);
    if (is_infinite(dividend) && __builtin_isfinite(c) && __builtin_isfinite(d)) {
        a = direction(a);
        b = direction(b);
        scale = __builtin_inf();
    } else if (is_infinite(divisor) && __builtin_isfinite(a) && __builtin_isfinite(b)) {
        c = direction(c);
        d = direction(d);
    } else {
        return computed;
    }
    return __builtin_complex(scale * (a * c + b * d), scale * (b * c - a * d));
}

/* Smith's method, on operands that a power of two keeps away from the ends of the range. */
Complex ompicc_complex_divide(Complex dividend, Complex divisor)
{
    double size = fmax(fabs(__real__ divisor), fabs(__imag__ divisor));
    double scale = size >= 0x1p1023 ? 0.5 : size < 0x1p-52 ? 0x1p52 : 1;
    double a = __real__ dividend * scale, b = __imag__ dividend * scale;
    double c = __real__ divisor * scale, d = __imag__ divisor * scale;
    Complex quotient;
    if (fabs(c) < fabs(d)) {
        double ratio = c / d;
        quotient = __builtin_complex(a * ratio + b, b * ratio - a) / (c * ratio + d);
    } else {
        double ratio = d / c;
        quotient = __builtin_complex(b * ratio + a, b - a * ratio) / (d * ratio + c);
    }
    if (__builtin_isnan(__real__ quotient) && __builtin_isnan(__imag__ quotient))
        return special_quotient(dividend, divisor, quotient);
    return quotient;
}

/* In double no square of a float overflows, so the plain formula is enough. */
ComplexFloat ompicc_complex_dividef(ComplexFloat dividend, ComplexFloat divisor)
{
    double a = __real__ dividend, b = __imag__ dividend, c = __real__ divisor, d = __imag__ divisor;
    Complex quotient = __builtin_complex(a * c + b * d, b * c - a * d) / (c * c + d * d);
    if (__builtin_isnan(__real__ quotient) && __builtin_isnan(__imag__ quotient))
        quotient = special_quotient(dividend, divisor, quotient);
    return (ComplexFloat)quotient;
}

double cabs(Complex z)
{
    return hypot(__real__ z, __imag__ z);
}

float cabsf(ComplexFloat z)
{
    return hypotf(__real__ z, __imag__ z);
}

double carg(Complex z)
{
    return atan2(__imag__ z, __real__ z);
}

float cargf(ComplexFloat z)
{
    return atan2f(__imag__ z, __real__ z);
}

Complex cproj(Complex z)
{
    return is_infinite(z) ? __builtin_complex(__builtin_inf(), copysign(0, __imag__ z)) : z;
}

/* A zero times an overflowed or undefined factor stays zero in all these functions. */
static double scaled(double part, double factor)
{
    return part == 0 ? part * copysign(1, factor) : part * factor;
}

Complex cexp(Complex z)
{
    double size = exp(__real__ z), angle = __imag__ z;
    return __builtin_complex(size * cos(angle), scaled(sin(angle), size));
}

ComplexFloat cexpf(ComplexFloat z)
{
    float size = expf(__real__ z), angle = __imag__ z;
    return __builtin_complex(size * cosf(angle), angle == 0 ? angle : size * sinf(angle));
}

Complex clog(Complex z)
{
    double large = fmax(fabs(__real__ z), fabs(__imag__ z));
    double small = fmin(fabs(__real__ z), fabs(__imag__ z));
    double size = cabs(z);
    if (size > 0.75 && size < 1.5)
        return __builtin_complex(log1p((large - 1) * (large + 1) + small * small) / 2, carg(z));
    return __builtin_complex(log(size), carg(z));
}

Complex cpow(Complex base, Complex exponent)
{
    return cexp(exponent * clog(base));
}

Complex csqrt(Complex z)
{
    double x = __real__ z, y = __imag__ z;
    if (__builtin_isinf(y))
        return __builtin_complex(__builtin_inf(), y);
    if (x == 0 && y == 0)
        return __builtin_complex(0.0, y);
    double large = fmax(fabs(x), fabs(y));
    double scale = large > 0x1p1000 ? 0x1p-2 : large < 0x1p-1000 ? 0x1p54 : 1;
    double root = sqrt((fabs(x * scale) + hypot(x * scale, y * scale)) / 2) / sqrt(scale);
    if (x >= 0)
        return __builtin_complex(root, y / (2 * root));
    return __builtin_complex(fabs(y) / (2 * root), copysign(root, y));
}

static Complex times_i(Complex z)
{
    return __builtin_complex(-__imag__ z, __real__ z);
}

static Complex over_i(Complex z)
{
    return __builtin_complex(__imag__ z, -__real__ z);
}

Complex csinh(Complex z)
{
    double x = __real__ z, y = __imag__ z;
    return __builtin_complex(sinh(x) * cos(y), scaled(sin(y), cosh(x)));
}

Complex ccosh(Complex z)
{
    double x = __real__ z, y = __imag__ z;
    return __builtin_complex(cosh(x) * cos(y), scaled(sin(y), sinh(x)));
}

Complex ctanh(Complex z)
{
    double x = __real__ z, y = __imag__ z;
    /* From here on the real part rounds to one, and the squares below would soon overflow. */
    if (fabs(x) > 22)
        return __builtin_complex(copysign(1, x), 4 * sin(y) * cos(y) * exp(-2 * fabs(x)));
    return __builtin_complex(sinh(x) * cosh(x), sin(y) * cos(y)) /
           (sinh(x) * sinh(x) + cos(y) * cos(y));
}

Complex csin(Complex z)
{
    return over_i(csinh(times_i(z)));
}

Complex ccos(Complex z)
{
    return ccosh(times_i(z));
}

Complex ctan(Complex z)
{
    return over_i(ctanh(times_i(z)));
}

Complex casin(Complex z)
{
    Complex below = csqrt(1 - z), above = csqrt(1 + z);
    return __builtin_complex(atan2(__real__ z, __real__(below * above)),
                             asinh(__imag__(~below * above)));
}

Complex cacos(Complex z)
{
    Complex below = csqrt(1 - z), above = csqrt(1 + z);
    return __builtin_complex(2 * atan2(__real__ below, __real__ above),
                             asinh(__imag__(~above * below)));
}

Complex casinh(Complex z)
{
    return over_i(casin(times_i(z)));
}

Complex cacosh(Complex z)
{
    Complex below = csqrt(z - 1), above = csqrt(z + 1);
    return __builtin_complex(asinh(__real__(~below * above)),
                             2 * atan2(__imag__ below, __real__ above));
}

Complex catanh(Complex z)
{
    double x = fabs(__real__ z), y = __imag__ z;
    double real = log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4;
    return __builtin_complex(copysign(real, __real__ z),
                             atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2);
}

Complex catan(Complex z)
{
    return over_i(catanh(times_i(z)));
}
