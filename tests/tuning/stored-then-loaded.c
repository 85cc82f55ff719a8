// A load at a fixed place sees what the loop round it has stored there.
#include "case.h"

enum { ROWS = 120, WIDTH = 6, CELLS = ROWS * WIDTH };

#define MIX(directive, out)                                                                        \
    directive for (long i = 0; i < rows; i++)                                                      \
    {                                                                                              \
        int at = (int)(i * width);                                                                 \
        for (int j = 0; j < width; j++, at++) {                                                    \
            out[i * width + j] = in[i * width + j];                                                \
            out[at] =                                                                              \
                out[(size_t)i * width + (i + 1) % width] * 3 + in[i * width + (j + 1) % width];    \
        }                                                                                          \
    }

int main(void)
{
    int rows = opaque(ROWS), width = opaque(WIDTH);
    static unsigned in[CELLS], got[CELLS], want[CELLS];
    for (unsigned i = 0; i < CELLS; i++) {
        in[i] = i * 131 + 5;
        got[i] = want[i] = i * 7;
    }
    MIX(_Pragma("omp target teams distribute parallel for"), got)
    MIX(, want)
    for (int i = 0; i < CELLS; i++)
        CHECK(got[i] == want[i]);
    return finish();
}
