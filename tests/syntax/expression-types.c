// flags: -w
#include "parts/same.h"

#include <tgmath.h>

enum small { ONE = 1 };
enum negative { MINUS = -1 };
enum large { LARGE = 1ul << 40, AFTER_LARGE };
struct bits {
    unsigned narrow : 31, full : 32;
    unsigned long short_long : 5, wide : 40, wider : 50;
    long signed_wide : 40;
};

static void conversions(Facts *noted)
{
    char c = 1;
    unsigned short h = 1;
    unsigned u = 1;
    long l = 1;
    float f = 1;
    float _Complex z = 1;
    const int fixed = 1;
    int array[3] = {0}, *p = array;
    TYPE_OF(c), TYPE_OF(+c), TYPE_OF(h * h), TYPE_OF(u + l), TYPE_OF(1ul + 1ll), TYPE_OF(u - 2);
    TYPE_OF(c << l), TYPE_OF(l * f), TYPE_OF(z * 2.0), TYPE_OF(z + 1), TYPE_OF(__real__ z);
    TYPE_OF(c++), TYPE_OF(c += f), TYPE_OF(f < f), TYPE_OF(!l), TYPE_OF((c, h)), TYPE_OF(p - p);
    TYPE_OF(c ? c : c), TYPE_OF(c ? u : -1), TYPE_OF(c ?: l), TYPE_OF(array), TYPE_OF(&fixed);
    TYPE_OF(c ? p : NULL), TYPE_OF(c ? p : (void *)p), TYPE_OF(c ? (void *)p : &fixed);
    TYPE_OF(c ? p : &fixed), TYPE_OF(c ? 0 : p), TYPE_OF(({ h; })), TYPE_OF(sizeof c);
    TYPE_OF(ONE), TYPE_OF((enum small)1), TYPE_OF((enum negative)1), TYPE_OF(AFTER_LARGE);
    TYPE_OF(sqrt(f)), TYPE_OF(sqrt(c)), TYPE_OF(sqrt(z)), TYPE_OF(pow(f, 2)), TYPE_OF(pow(z, 2.0));
    TYPE_OF(fabs(z)), TYPE_OF(ldexp(f, l)), TYPE_OF(lround(f)), TYPE_OF(creal(f));
    TYPE_OF(__builtin_choose_expr(sizeof c == 1, h, f)), TYPE_OF(__atomic_load_n(&h, 0));
    __auto_type deduced = array;
    __typeof__(array) copy;
    TYPE_OF(deduced), FACT(sizeof copy), FACT(sizeof(0, array)), FACT(2 [array]);
    FACT(__builtin_types_compatible_p(const int, int));
    FACT(__builtin_types_compatible_p(int[], int[3]));
    FACT(__builtin_types_compatible_p(long, long long));
    FACT(__builtin_types_compatible_p(enum small, unsigned));
    FACT(__builtin_classify_type(f) * 100 + __builtin_classify_type(p));
}

static void bit_fields(Facts *noted)
{
    struct bits b = {1, 1, 1, 0xff00000001, 3, -2};
    TYPE_OF(+b.narrow), TYPE_OF(+b.full), TYPE_OF(+b.short_long), TYPE_OF(+(b.narrow = 1));
    FACT(b.narrow - 2 < 0), FACT(b.full - 2 < 0), FACT(b.short_long++ - 2 < 0);
    FACT(b.wide << 8), FACT(~b.wide), FACT(-b.wide), FACT(b.wide * b.wide), FACT(b.wider - b.wide);
    FACT(b.wide + -3), FACT(b.wide / -1), FACT(b.wide * 1024L), FACT(b.wide > b.signed_wide);
    FACT((unsigned long)b.wide << 8), FACT((b.wide << 8) >> 8), FACT(b.signed_wide * 3);
}

static void constants(Facts *noted)
{
    static const long folded[] = {
        -7 / 2,
        -7 % 2,
        -7 >> 1,
        1u << 31,
        -1 < 0u,
        -1L < 0u,
        (char)300,
        (_Bool)0.5,
        (int)-2.9,
        (unsigned)3e9,
        0 && 1 / 0,
        1 ?: 2,
        0.1f + 0.2f == 0.3f,
        0.1 + 0.2 == 0.3,
        "abc"[1],
        __builtin_nan("") != __builtin_nan(""),
        (long)&((struct { int a, b[4]; } *)0)->b[2],
    };
    BYTES(folded);
    static const double reals[] = {1 / 3.0f, 16777217 * 1.0f, -0.0, 1e308 * 10, (float)~0ull};
    BYTES(reals);
    static const double called[] = {4 * atan(1.0), sqrt(sqrt(2.0f)), pow(10, -0.3), erf(0.5)};
    BYTES(called);
}

static void facts(Facts *noted)
{
    conversions(noted);
    bit_fields(noted);
    constants(noted);
}
