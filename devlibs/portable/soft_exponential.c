/* Exponentials, logarithms and what is built on them, for devices without doubles.
 *
 * Everything rests on one exponential and one logarithm, each a Taylor series after a reduction.
 * They take and give pairs of doubles, which carry about ten more good bits than one. That is what
 * `pow` and the gamma functions need, whose exponential magnifies the logarithm's error. */

double copysign(double magnitude, double sign);
double fabs(double x);
double fma(double a, double b, double c);
double fmax(double a, double b);
double fmod(double a, double b);
double ldexp(double x, int count);
double rint(double x);
double sqrt(double x);
int ilogb(double x);
double ompicc_soft_sin(double x);

/* Stands for high + low, where `low` is below the last bit of `high`. */
typedef struct {
    double high, low;
} Pair;

static int is_finite(double x)
{
    return fabs(x) < __builtin_inf();
}

static Pair single(double x)
{
    return (Pair){x, 0};
}

static Pair exact_sum(double a, double b)
{
    double sum = a + b, part = sum - a;
    return (Pair){sum, (a - (sum - part)) + (b - part)};
}

static Pair add(Pair a, Pair b)
{
    Pair sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + a.low + b.low);
}

static Pair subtract(Pair a, Pair b)
{
    return add(a, (Pair){-b.high, -b.low});
}

static Pair multiply(Pair a, Pair b)
{
    double high = a.high * b.high;
    return (Pair){high, fma(a.high, b.high, -high) + (a.high * b.low + a.low * b.high)};
}

static Pair divide(Pair a, Pair b)
{
    double high = a.high / b.high;
    return (Pair){high, (fma(-high, b.high, a.high) + a.low - high * b.low) / b.high};
}

static Pair log_of_2(void)
{
    return (Pair){0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
}

static Pair log_of_10(void)
{
    return (Pair){0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};
}

/* For |x| up to 1, e^x = 1 + x + x^2 / 2 * (1 + this). */
static double series_tail(double x)
{
    double tail = 0;
    for (int n = fabs(x) < 0.35 ? 14 : 19; n > 2; n--)
        tail = (1 + tail) * x / n;
    return tail;
}

/* e^x - 1, for |x| up to 1. */
static double exponential_series(double x)
{
    return x + x * x / 2 * (1 + series_tail(x));
}

/* e^x * 2^scale, with no overflow on the way. */
static double exponential(Pair x, int scale)
{
    if (!(fabs(x.high) < 800))
        return x.high < 0 ? 0 : x.high * __builtin_inf();
    double twos = rint(x.high / log_of_2().high);
    Pair rest = subtract(x, multiply(single(twos), log_of_2()));
    /* The first two terms are summed in pairs, so that a result which a double holds is exact. */
    Pair square = multiply(rest, rest);
    Pair start = add(add(single(1), rest), (Pair){square.high / 2, square.low / 2});
    double tail = square.high / 2 * series_tail(rest.high);
    return ldexp(start.high + (start.low + tail), (int)twos + scale);
}

/* For a positive, finite x = 2^k m: log x = k log 2 + 2 atanh((m - 1) / (m + 1)). */
static Pair logarithm(Pair x)
{
    int twos = ilogb(x.high);
    if (ldexp(x.high, -twos) > 1.4142)
        twos++;
    Pair near_one = {ldexp(x.high, -twos), ldexp(x.low, -twos)};
    Pair ratio = divide(add(near_one, single(-1)), add(near_one, single(1)));
    Pair square = multiply(ratio, ratio);
    double tail = 0;
    for (int n = 27; n > 3; n -= 2)
        tail = (tail + 1.0 / n) * square.high;
    Pair factor = add((Pair){0x1.5555555555555p-2, 0x1.5555555555555p-56}, single(tail));
    Pair half = add(ratio, multiply(multiply(ratio, square), factor));
    return add(multiply(single(twos), log_of_2()), (Pair){2 * half.high, 2 * half.low});
}

double ompicc_soft_exp(double x)
{
    return exponential(single(x), 0);
}

double ompicc_soft_exp2(double x)
{
    return exponential(multiply(single(x), log_of_2()), 0);
}

double ompicc_soft_exp10(double x)
{
    return exponential(multiply(single(x), log_of_10()), 0);
}

double ompicc_soft_expm1(double x)
{
    return x == 0 ? x : fabs(x) < 1 ? exponential_series(x) : ompicc_soft_exp(x) - 1;
}

static double logarithm_in_base(Pair x, Pair log_of_base)
{
    if (x.high == 0)
        return -__builtin_inf();
    if (x.high < 0 || !is_finite(x.high))
        return sqrt(x.high);
    Pair result = divide(logarithm(x), log_of_base);
    return result.high + result.low;
}

double ompicc_soft_log(double x)
{
    return logarithm_in_base(single(x), single(1));
}

double ompicc_soft_log2(double x)
{
    return logarithm_in_base(single(x), log_of_2());
}

double ompicc_soft_log10(double x)
{
    return logarithm_in_base(single(x), log_of_10());
}

double ompicc_soft_log1p(double x)
{
    return fabs(x) < 0x1p-54 ? x : logarithm_in_base(exact_sum(1, x), single(1));
}

/* For x >= 0, and neither a NaN. */
static double positive_power(double x, double y)
{
    if (x == 1)
        return 1;
    if (x == 0 || !is_finite(x) || !is_finite(y))
        return (x > 1) == (y > 0) ? __builtin_inf() : 0;
    return exponential(multiply(logarithm(single(x)), single(y)), 0);
}

double ompicc_soft_pow(double x, double y)
{
    if (y == 0 || x == 1)
        return 1;
    if (x != x || y != y)
        return x + y;
    if (x < 0 && is_finite(x) && rint(y) != y)
        return __builtin_nan("");
    double size = positive_power(fabs(x), y);
    return fabs(fmod(y, 2)) == 1 ? copysign(size, x) : size;
}

/* One step of Newton's method makes the roots of perfect cubes exact. */
double ompicc_soft_cbrt(double x)
{
    if (x == 0 || !is_finite(x))
        return x;
    int scale = ilogb(x) / 3;
    double size = ldexp(fabs(x), -3 * scale);
    double root = exponential(divide(logarithm(single(size)), single(3)), 0);
    Pair square = multiply(single(root), single(root));
    double excess = subtract(multiply(square, single(root)), single(size)).high;
    return copysign(ldexp(root - excess / (3 * square.high), scale), x);
}

double ompicc_soft_hypot(double a, double b)
{
    if (fabs(a) == __builtin_inf() || fabs(b) == __builtin_inf())
        return __builtin_inf();
    if (a != a || b != b || a == 0 || b == 0)
        return fabs(a) + fabs(b);
    int scale = ilogb(fmax(fabs(a), fabs(b)));
    a = ldexp(a, -scale);
    b = ldexp(b, -scale);
    return ldexp(sqrt(fma(a, a, b * b)), scale);
}

double ompicc_soft_cosh(double x)
{
    double half = exponential(single(fabs(x)), -1);
    return half + 0.25 / half;
}

double ompicc_soft_sinh(double x)
{
    if (fabs(x) < 1) {
        double grown = exponential_series(fabs(x));
        return copysign(grown - grown * grown / (2 * grown + 2), x);
    }
    double half = exponential(single(fabs(x)), -1);
    return copysign(half - 0.25 / half, x);
}

double ompicc_soft_tanh(double x)
{
    double shrunk = ompicc_soft_expm1(-2 * fabs(x));
    return copysign(shrunk / (shrunk + 2), x);
}

double ompicc_soft_asinh(double x)
{
    double size = fabs(x), square = x * x;
    if (!(size < 0x1p28))
        return copysign(ompicc_soft_log(size) + log_of_2().high, x);
    return copysign(ompicc_soft_log1p(size + square / (1 + sqrt(1 + square))), x);
}

double ompicc_soft_acosh(double x)
{
    double above = x - 1;
    if (!(x >= 1))
        return __builtin_nan("");
    if (x > 0x1p28)
        return ompicc_soft_log(x) + log_of_2().high;
    return ompicc_soft_log1p(above + sqrt(fma(above, above, 2 * above)));
}

double ompicc_soft_atanh(double x)
{
    double size = fabs(x);
    if (size > 1)
        return __builtin_nan("");
    return copysign(ompicc_soft_log1p(2 * size / (1 - size)) / 2, x);
}

/* For |x| below 1. */
static double erf_series(double x)
{
    double square = x * x, tail = 0;
    for (int n = 19; n > 0; n--)
        tail = -(tail + 1.0 / (2 * n + 1)) * square / n;
    return 2 * 0x1.20dd750429b6dp-1 * fma(x, tail, x);
}

/* Laplace's continued fraction, for x from 1 on. */
static double erfc_fraction(double x)
{
    if (x > 28)
        return 0;
    double denominator = x;
    for (int n = 12 + (int)(220 / (x * x)); n > 0; n--)
        denominator = x + 0.5 * n / denominator;
    return exponential(multiply(single(x), single(-x)), 0) * (0x1.20dd750429b6dp-1 / denominator);
}

double ompicc_soft_erf(double x)
{
    return copysign(fabs(x) >= 1 ? 1 - erfc_fraction(fabs(x)) : erf_series(x), x);
}

double ompicc_soft_erfc(double x)
{
    if (!(fabs(x) >= 1))
        return 1 - erf_series(x);
    return x > 0 ? erfc_fraction(x) : 2 - erfc_fraction(-x);
}

/* Stirling's series, for a positive x that has first been raised past 16 by the recurrence. */
static Pair log_gamma(Pair x)
{
    Pair skipped = single(1);
    for (; x.high < 16; x = add(x, single(1)))
        skipped = multiply(skipped, x);
    double inverse = 1 / x.high, square = inverse * inverse;
    double series = 1.0 / 1188 + square * (-691.0 / 360360 + square * (1.0 / 156));
    series = -1.0 / 360 + square * (1.0 / 1260 + square * (-1.0 / 1680 + square * series));
    series = inverse * (1.0 / 12 + square * series);
    Pair sum = subtract(multiply(add(x, single(-0.5)), logarithm(x)), x);
    sum = add(add(sum, (Pair){0x1.d67f1c864beb5p-1, -0x1.65b5a1b7ff5dfp-55}), single(series));
    return subtract(sum, logarithm(skipped));
}

/* log |gamma(x)|, by reflection for a negative x, which must not be whole. */
static Pair log_of_gamma_size(double x)
{
    if (fabs(x) < 0x1p-60)
        return subtract(single(0), logarithm(single(fabs(x))));
    if (x > 0)
        return log_gamma(single(x));
    double sine = ompicc_soft_sin(0x1.921fb54442d18p+1 * fabs(x - rint(x)));
    Pair quotient =
        subtract((Pair){0x1.250d048e7a1bdp+0, 0x1.7abf2ad8d5088p-57}, logarithm(single(sine)));
    return subtract(quotient, log_gamma(exact_sum(1, -x)));
}

double ompicc_soft_lgamma(double x)
{
    if (!is_finite(x) || (x <= 0 && x == rint(x)))
        return fabs(x) + __builtin_inf();
    if (x > 0x1p60)
        return x * (ompicc_soft_log(x) - 1);
    return x == 1 || x == 2 ? 0 : log_of_gamma_size(x).high;
}

double ompicc_soft_tgamma(double x)
{
    if (x == 0)
        return 1 / x;
    if (x != x || (x < 0 && x == rint(x)))
        return __builtin_nan("");
    if (x > 172)
        return __builtin_inf();
    /* Programs expect the factorials that a double can hold to be exact. */
    if (x == rint(x) && x < 24) {
        double factorial = 1;
        while (--x > 1)
            factorial *= x;
        return factorial;
    }
    double size = exponential(log_of_gamma_size(x), 0);
    return x < 0 && fmod(x, 2) > -1 ? -size : size;
}
