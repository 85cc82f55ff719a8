/* The functions of math.h that the dialects do not all have in one form: those that give results
 * through pointers, which may lie in any address space. */

double copysign(double magnitude, double sign);
double cos(double x);
double fabs(double x);
double fmod(double x, double y);
double ldexp(double x, int exponent);
double lgamma(double x);
double remainder(double x, double y);
double sin(double x);
double trunc(double x);
int ilogb(double x);
float copysignf(float magnitude, float sign);
float cosf(float x);
float fabsf(float x);
float fmodf(float x, float y);
float ldexpf(float x, int exponent);
float nextafterf(float x, float y);
float remainderf(float x, float y);
float sinf(float x);
float truncf(float x);
int ilogbf(float x);

double frexp(double x, int *exponent)
{
    int power = x != 0 && __builtin_isfinite(x) ? ilogb(x) + 1 : 0;
    *exponent = power;
    return ldexp(x, -power);
}

float frexpf(float x, int *exponent)
{
    int power = x != 0 && __builtin_isfinite(x) ? ilogbf(x) + 1 : 0;
    *exponent = power;
    return ldexpf(x, -power);
}

double modf(double x, double *whole)
{
    *whole = trunc(x);
    return copysign(__builtin_isinf(x) ? 0 : x - trunc(x), x);
}

float modff(float x, float *whole)
{
    *whole = truncf(x);
    return copysignf(__builtin_isinf(x) ? 0 : x - truncf(x), x);
}

/* Reducing modulo 8y is exact, and keeps the three bits of the quotient that C asks for. */
double remquo(double x, double y, int *quotient)
{
    double reduced = fmod(fabs(x), 8 * fabs(y)), rest = remainder(reduced, y);
    int count = __builtin_isnan(rest) ? 0 : (int)(reduced / fabs(y) - rest / fabs(y) + 0.5);
    *quotient = (x < 0) != (y < 0) ? -count : count;
    return remainder(x, y);
}

float remquof(float x, float y, int *quotient)
{
    float reduced = fmodf(fabsf(x), 8 * fabsf(y)), rest = remainderf(reduced, y);
    int count = __builtin_isnan(rest) ? 0 : (int)(reduced / fabsf(y) - rest / fabsf(y) + 0.5F);
    *quotient = (x < 0) != (y < 0) ? -count : count;
    return remainderf(x, y);
}

/* Any exponent beyond these gives zero or infinity. */
static int clamped(long exponent)
{
    return (int)(exponent < -4096 ? -4096 : exponent > 4096 ? 4096 : exponent);
}

double scalbln(double x, long exponent)
{
    return ldexp(x, clamped(exponent));
}

float scalblnf(float x, long exponent)
{
    return ldexpf(x, clamped(exponent));
}

/* The compiler passes the direction as a double. */
float nexttowardf(float x, double direction)
{
    if (x == direction || direction != direction)
        return (float)direction;
    return nextafterf(x, x < direction ? __builtin_inff() : -__builtin_inff());
}

/* The tag would only choose among NaNs, which devices need not keep apart. */
double nan(const char *tag)
{
    (void)tag;
    return __builtin_nan("");
}

float nanf(const char *tag)
{
    (void)tag;
    return __builtin_nanf("");
}

void sincos(double x, double *sine, double *cosine)
{
    *sine = sin(x);
    *cosine = cos(x);
}

void sincosf(float x, float *sine, float *cosine)
{
    *sine = sinf(x);
    *cosine = cosf(x);
}

double lgamma_r(double x, int *sign)
{
    _Bool is_negative = x < 0 ? x != trunc(x) && fmod(trunc(x), 2) == 0 : __builtin_signbit(x) != 0;
    *sign = is_negative ? -1 : 1;
    return lgamma(x);
}
