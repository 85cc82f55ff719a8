// Members of packed and over-aligned records, and bit-fields across their units, in every position.
#include "parts/against_host.h"
#include <stddef.h>
#include <stdint.h>

struct point {
    short x;
    double weight;
};

struct __attribute__((packed)) wire {
    char tag;
    int length;
    double samples[3];
    struct point where;
    long *link;
    unsigned odd : 7;
    long long wide : 61;
    unsigned tail : 13;
};

#pragma pack(push, 2)
struct halved {
    char tag;
    long count;
    float _Complex z;
    struct {
        unsigned low : 5, high : 20;
    } inner;
};
#pragma pack(pop)

struct spaced {
    char first;
    _Alignas(32) int second;
    struct {
    } empty;
    int none[0];
    char last;
} __attribute__((aligned(64)));

union flags {
    unsigned three : 24;
    int small : 3;
    unsigned char bytes[4];
};

struct neighbours {
    char before;
    unsigned field : 12;
    char after;
    enum { RED, GREEN, BLUE } colour : 2;
    long full : 64;
};

typedef int loose_int __attribute__((aligned(1)));

static struct wire echo(struct wire w)
{
    w.samples[w.tag % 3] *= 2;
    w.where.weight += w.length--;
    return w;
}

static void exercise(int seed, Notes *notes)
{
    long target = seed;
    struct wire row[2] = {[1] = {seed, -seed, {1.5, seed, 3}, {7, 0.25}, &target, 99, -5, 4000}};
    struct wire *w = &row[1];
    NOTE(sizeof *w);
    NOTE(w->length += 1000);
    NOTE_REAL(w->samples[seed % 3] + *(w->samples + 2) + w->where.weight);
    NOTE(++*w->link + target);
    NOTE(w->odd += 60);
    NOTE(w->wide = -123456789012345678LL * seed / 12);
    NOTE(w->tail--);
    row[0] = echo(*w);
    NOTE(row[0].wide);
    NOTE(row[0].tail * 1000 + row[0].odd + row[0].length);
    NOTE_REAL(row[0].samples[0] + row[0].samples[1] + row[0].where.weight);

    struct halved h = {1, seed, 2, {seed, 77777}};
    h.z *= h.count;
    h.inner.high <<= seed;
    NOTE_REAL(__real__ h.z);
    NOTE(h.inner.high + h.inner.low);

    struct spaced s[2] = {{.second = seed, .last = 3}};
    s[1] = s[0];
    NOTE((char *)&s[1].last - (char *)s);
    NOTE((uintptr_t)s % 64 + s[1].second + s[1].last);

    union flags u = {.bytes = {seed, 2, 3, 4}};
    NOTE(u.small);
    u.three += 0xfffff0;
    NOTE(u.bytes[0] + u.bytes[2] * 256 + u.bytes[3] * 65536);

    struct neighbours n = {-1, 4095, -2, BLUE, -seed};
    n.field += seed;
    n.colour = seed % 3;
    NOTE(n.before * n.after + n.field + n.colour + n.full);

    unsigned char bytes[16] = "0123456789abcdef";
    *(loose_int *)(bytes + 1 + seed % 3) += 0x01010101;
    NOTE(*(loose_int *)(bytes + 3));
}
