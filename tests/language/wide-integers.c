// __int128, and the builtins that detect overflow or count bits.
#include "parts/against_host.h"
#include <limits.h>

typedef unsigned __int128 Unsigned;

#define NOTE_WIDE(x) (NOTE(x), NOTE((x) >> 64))

#pragma omp declare target
static const __int128 minus_three = -3;
static const Unsigned multiplier = (Unsigned)0x2360ed051fc65da4 << 64 | 0x4385df649fccf645;
#pragma omp end declare target

static void exercise(int seed, Notes *notes)
{
    Unsigned a = multiplier * (seed + 1) + 1, b = a >> (seed * 11);
    __int128 s = -(__int128)(a >> 9), t = minus_three * seed - 1;
    NOTE_WIDE(a + b);
    NOTE_WIDE(b - a);
    NOTE_WIDE(a * b);
    NOTE_WIDE(a / b);
    NOTE_WIDE(a % (b | 1));
    NOTE_WIDE(s / t);
    NOTE_WIDE(s % t);
    NOTE_WIDE(s >> seed * 11);
    NOTE_WIDE(~a << seed * 11 ^ (b & a));
    NOTE((a < b) + 2 * (s < t) + 4 * (s >= 0) + 8 * (a == b) + 16 * !(a - b) + 32 * (t <= -4));
    NOTE_REAL(a);
    NOTE_REAL((float)s);
    NOTE_WIDE((__int128)(seed * -1.5e25));
    a++;
    a *= seed;
    NOTE_WIDE(a);

    int i;
    long l;
    unsigned long u;
    unsigned char c;
    NOTE(__builtin_add_overflow(INT_MAX - 5, seed, &i));
    NOTE(__builtin_sub_overflow(5u, seed, &c));
    NOTE(i + c);
    NOTE(__builtin_mul_overflow(LONG_MAX / 5, -seed, &l));
    NOTE(__builtin_mul_overflow(ULONG_MAX / 5, (unsigned long)seed, &u));
    NOTE(l ^ u);
    NOTE(__builtin_mul_overflow(ULONG_MAX, ULONG_MAX - seed, &l));
    NOTE(__builtin_mul_overflow(UINT_MAX, UINT_MAX - seed, &i));
    NOTE(__builtin_sub_overflow(5UL, (unsigned long)seed, &u));
    NOTE(__builtin_sadd_overflow(INT_MAX - 5, seed, &i) + __builtin_umull_overflow(u, seed, &u));

    u = (unsigned long)a | 1UL << seed;
    NOTE(__builtin_clzl(u) + 100 * __builtin_ctz(u << 3) + 10000 * __builtin_clrsb(-seed));
    NOTE(__builtin_bswap64(u) + __builtin_bswap16(u) + __builtin_ffsll(u << 40));
}
