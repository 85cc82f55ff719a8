// flags: -std=gnu2x
#include "case.h"

struct [[gnu::packed]] tight {
    char c;
    int i;
};

static int second([[maybe_unused]] int unused, int, int value)
{
    return value;
}

int main(void)
{
    int result = 0;
#pragma omp target map(result)
    {
        int zeros[3] = {};
        switch (result) {
        case 0:
            int size = sizeof(struct tight);
            result = 1'000 * size + zeros[2];
            [[fallthrough]];
        default:
            result += second(0, 0, 0b11) + u8'a';
            goto end;
        }
        _Static_assert(sizeof zeros == 12);
    end:
    }
    printf("%d\n", result); // out: 5100
}
