// A thread a row, for many short rows and for a few long ones, gives the bits of the plain loop.
// flags: -ffp-contract=off
#include "case.h"
#include "sizes.h"

#include <math.h>
#include <string.h>

enum { CELLS = ROWS * COLUMNS };

#define OFFLOAD _Pragma("omp target teams distribute parallel for")

#define ALONG_ROWS(directive, y)                                                                   \
    directive for (int i = 0; i < rows; i++)                                                       \
    {                                                                                              \
        float sum = (float)i;                                                                      \
        for (int j = 0; j < columns; j++)                                                          \
            sum -= a[i * columns + j] * x[j];                                                      \
        y[i] = sum;                                                                                \
    }

#define ALONG_COLUMNS(directive, y)                                                                \
    directive for (int j = 0; j < rows; j++)                                                       \
    {                                                                                              \
        for (int i = 0; i < columns; i++)                                                          \
            y[j] += a[i * rows + j] * x[i];                                                        \
    }

// Each row has its own length, and some have none.
#define RAGGED(directive, y)                                                                       \
    directive for (int i = 0; i < rows; i++)                                                       \
    {                                                                                              \
        double sum = -0.0;                                                                         \
        int count = 0;                                                                             \
        for (int k = start[i]; k < start[i + 1]; k++) {                                            \
            if (a[k] < -0.25f)                                                                     \
                continue;                                                                          \
            sum += a[k] * x[k % 7];                                                                \
            count++;                                                                               \
        }                                                                                          \
        y[i] += (float)(sum / 3) + (float)count;                                                   \
    }

// The last loop reads what other lanes stored in the one before.
#define NORMALISE(directive, y)                                                                    \
    directive for (int i = 0; i < rows; i++)                                                       \
    {                                                                                              \
        float top = -INFINITY, sum = 0, *row = y + rows + i * columns;                             \
        for (int j = 0; j < columns; j++)                                                          \
            top = fmaxf(top, a[i * columns + j]);                                                  \
        for (int j = 0; j < columns; j++) {                                                        \
            row[j] = a[i * columns + j] - top;                                                     \
            sum += row[j];                                                                         \
        }                                                                                          \
        y[i] += columns ? row[columns - 1] : 0;                                                    \
        for (int j = columns - 1; j >= 0; j--)                                                     \
            row[j] *= sum;                                                                         \
    }

// With no order to keep, a whole team may share a row.
#define EXTREMES(directive, y)                                                                     \
    directive for (int i = 0; i < rows; i++)                                                       \
    {                                                                                              \
        float least = 1;                                                                           \
        unsigned bits = 5;                                                                         \
        for (int j = 0; j < columns; j++)                                                          \
            least = a[i * columns + j] < least ? a[i * columns + j] : least;                       \
        for (int j = 0; j < columns; j++)                                                          \
            bits ^= (unsigned)((a[i * columns + j] - least) * 1000);                               \
        y[i] += least + (float)bits;                                                               \
    }

// The values repeat, so it matters which of several equal ones is chosen.
#define POSITIONS(directive, y)                                                                    \
    directive for (int i = 0; i < rows; i++)                                                       \
    {                                                                                              \
        int top = 2, least = 0, first = -1, last = -1;                                             \
        for (int j = 0; j < columns; j++) {                                                        \
            int value = (int)(a[i * columns + j] * 9);                                             \
            if (value > top) {                                                                     \
                top = value;                                                                       \
                first = j;                                                                         \
            }                                                                                      \
        }                                                                                          \
        for (int j = 0; j < columns; j++) {                                                        \
            int value = (int)(a[i * columns + j] * 9);                                             \
            if (least >= value) {                                                                  \
                last = j;                                                                          \
                least = value;                                                                     \
            }                                                                                      \
        }                                                                                          \
        y[i] += (float)(first * 3 + last + top - least);                                           \
    }

// Each step needs the one before.
#define RECURRENCE(directive, y)                                                                   \
    directive for (int i = 0; i < rows; i++)                                                       \
    {                                                                                              \
        for (int j = 1; j < columns; j++)                                                          \
            y[rows + i * columns + j] += y[rows + i * columns + j - 1] * 0.5f;                     \
    }

#define ALL(directive, y)                                                                          \
    do {                                                                                           \
        ALONG_ROWS(directive, y)                                                                   \
        ALONG_COLUMNS(directive, y)                                                                \
        RAGGED(directive, y)                                                                       \
        NORMALISE(directive, y)                                                                    \
        EXTREMES(directive, y)                                                                     \
        POSITIONS(directive, y)                                                                    \
        RECURRENCE(directive, y)                                                                   \
    } while (0)

static void compare(int rows, int columns, const float *a, const float *x)
{
    int cells = rows * columns, size = rows + cells;
    int *start = calloc(rows + 1, sizeof *start);
    float *got = calloc(size, sizeof *got), *want = calloc(size, sizeof *want);
    for (int i = 0; i < rows; i++)
        start[i + 1] = start[i] + i * 37 % (columns + 1);
#pragma omp target data map(to : a[ : CELLS], x[ : CELLS], start[ : rows + 1]) map(got[ : size])
    ALL(OFFLOAD, got);
    ALL(, want);
    CHECK(memcmp(got, want, size * sizeof *got) == 0);
    free(start);
    free(got);
    free(want);
}

int main(void)
{
    static float a[CELLS], x[CELLS];
    for (int i = 0; i < CELLS; i++) {
        a[i] = (float)(i % 1009 * 613 % 1009) / 1009 - 0.5f;
        x[i] = (float)(i % 89) / 7;
    }
    const int rows[] = {ROWS, 3, 37, CELLS / 45, CELLS / 300};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        compare(rows[i], CELLS / rows[i], a, x);
    compare(ROWS, 0, a, x);
    return finish();
}
