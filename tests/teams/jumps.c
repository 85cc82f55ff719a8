// Switches, gotos and returns steer a team round its parallel regions.
#include "case.h"

enum { ROWS = 12, COLUMNS = 70 };

#define ADD(directive, amount) directive for (int c = 0; c < COLUMNS; c++) row[c] += (amount) * c;
#define STEPS(name, directive)                                                                     \
    static int name(int *row, int r)                                                               \
    {                                                                                              \
        switch (r % 5) {                                                                           \
        case 0:                                                                                    \
            ADD(directive, 1)                                                                      \
        case 1:                                                                                    \
            ADD(directive, 10)                                                                     \
            if (r > 5)                                                                             \
                break;                                                                             \
        default:                                                                                   \
            ADD(directive, 100)                                                                    \
            break;                                                                                 \
        case 3:                                                                                    \
            goto late;                                                                             \
        }                                                                                          \
        int tries = 0;                                                                             \
    again:                                                                                         \
        if (++tries < r)                                                                           \
            goto again;                                                                            \
        do {                                                                                       \
            ADD(directive, tries)                                                                  \
            if (row[1] % 4 == 1)                                                                   \
                return -row[2];                                                                    \
        } while (--tries > 8);                                                                     \
    late:                                                                                          \
        ADD(directive, 1000)                                                                       \
        return row[3];                                                                             \
    }

STEPS(on_device, _Pragma("omp parallel for"))
STEPS(on_host, )

int main(void)
{
    static int got[ROWS][COLUMNS], want[ROWS][COLUMNS];
    int results[ROWS];
#pragma omp target teams distribute map(from : results)
    for (int r = 0; r < ROWS; r++)
        results[r] = on_device(got[r], r);
    for (int r = 0; r < ROWS; r++) {
        CHECK(results[r] == on_host(want[r], r));
        for (int c = 0; c < COLUMNS; c++)
            CHECK(got[r][c] == want[r][c]);
    }
    return finish();
}
