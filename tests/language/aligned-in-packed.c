// A strongly aligned struct that is packed into another is reached by bytes, not by wide accesses.
// flags: -w
#include "case.h"

struct strict {
    signed char first, text[15];
    unsigned short middle __attribute__((aligned(16)));
    unsigned flags : 9;
};

#pragma pack(push, 2)
struct loose {
    short tag;
    struct strict inner;
};
#pragma pack(pop)

int main(void)
{
    struct loose records[3] = {{0}};
    int seed = opaque(5);
#pragma omp target teams distribute parallel for map(records)
    for (int i = 0; i < 3; i++) {
        struct loose made = {1, {seed + i, "packed", 700, 300}};
        records[i].inner.first = made.inner.first;
        for (int k = 0; k < 15; k++)
            records[i].inner.text[k] = made.inner.text[k];
        records[i].inner.middle = made.inner.middle + i;
        records[i].inner.flags = made.inner.flags + 1;
    }
    for (int i = 0; i < 3; i++) {
        CHECK(records[i].tag == 0 && records[i].inner.first == 5 + i &&
              records[i].inner.text[5] == 'd');
        CHECK(records[i].inner.middle == 700 + i && records[i].inner.flags == 301);
    }
    return finish();
}
