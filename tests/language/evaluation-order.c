// Side effects inside expressions happen once, in the order that C prescribes, or not at all.
#include "parts/against_host.h"

typedef struct {
    int values[3];
} Triple;

static int bump(int *counter)
{
    return ++*counter;
}

static Triple triple(int first)
{
    return (Triple){{first, first + 1, first + 2}};
}

static int sum(const int *values)
{
    return values[0] + values[1] + values[2];
}

static int no_result(int *counter)
{
    if (*counter < 0)
        return 1;
    *counter += 5;
}

static void exercise(int seed, Notes *notes)
{
    int calls = 0, a[8] = {0}, i = 0, *p = a;
    NOTE(seed % 2 && bump(&calls));
    NOTE(seed % 3 || bump(&calls) > 1);
    NOTE(seed % 4 ? bump(&calls) : seed % 8 ? -1 : (calls += 10, calls));
    a[i++] += 5;
    a[bump(&i)] -= seed;
    *p++ ^= 3;
    *++p *= 2;
    NOTE(a[0] * 100 + a[2] + i + (p - a));
    NOTE(a[a[7]]++);
    NOTE(a[4] = a[5] = 2.75 * seed);

    unsigned char byte = 250;
    NOTE(byte += seed);
    NOTE(byte++ + 0);
    NOTE((byte = -seed) > 0);
    signed char tiny = 90;
    tiny /= -0.75 - seed;
    tiny >>= 1L;
    NOTE(tiny);
    _Bool truth = seed & 1;
    NOTE(truth--);
    NOTE(truth ^= 2);
    float third = 1;
    third /= 3.0;
    NOTE_REAL(third++);
    NOTE_REAL(third);

    while (calls-- > 0 && bump(&i))
        if (i % 2)
            continue;
    do {
        if (i % 3 == 0)
            continue;
        calls++;
    } while (bump(&i) < 12 + seed);
    for (int k = 0; bump(&k), k < seed; k % 2 ? bump(&k) : bump(&calls))
        if (k == 3)
            continue;
    NOTE(i * 100 + calls);

    NOTE(sum(triple(seed).values));
    NOTE(sum(seed % 2 ? triple(1).values : triple(bump(&i)).values));
    NOTE(sum(seed % 3 ? (int[]){seed, 2, 3} : (int[3]){[2] = bump(&i)}));
    NOTE((seed % 2 ? triple(4) : triple(9)).values[1]);
    Triple t, u;
    NOTE((t = u = triple(seed)).values[2] + (i++, t).values[0]);

    int range[6] = {[1 ... 4] = bump(&i), 7};
    NOTE(range[0] + range[1] * 2 + range[2] * 3 + range[5] * 5 + i);
    NOTE(sizeof(bump(&i)) + sizeof(int[bump(&i)]));
    no_result(&i);
    (void)(seed > 5 ? (void)bump(&i) : (void)0);
    volatile int kept = seed;
    kept += i;
    NOTE(kept);
    NOTE(3 [a] + (-1)[a + 5] + *&*&i);
}
