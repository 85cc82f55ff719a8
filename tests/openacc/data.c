// `zero`, `declare` in a function, tables of rows, `if_present`, `attach`, and `bind`.
// flags: -fopenacc
#include "openacc/acc-case.h"

enum { N = 64 };

static int on_device(int x)
{
    return 2 * x;
}

#pragma acc routine seq bind(on_device)
static int where(int x)
{
    return x;
}

static int fill(int n, int *row)
{
#pragma acc declare copyout(row[0 : n])
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        row[i] = where(i);
    if (n > 1)
        return acc_is_present(row, n * sizeof *row);
    return 0;
}

static void rows(int n)
{
    int *table[3], **view = table;
    for (int r = 0; r < 3; r++)
        table[r] = calloc(n, sizeof **table);
#pragma acc enter data copyin(view[0 : 3][0 : n])
#pragma acc parallel loop collapse(2) present(view)
    for (int r = 0; r < 3; r++)
        for (int i = 0; i < n; i++)
            view[r][i] = r + i;
#pragma acc exit data copyout(view[0 : 3][0 : n])
    CHECK(table[2][5] == 7 && !acc_is_present(table[1], 4) && !acc_is_present(table, 8));
}

static void negate(int n, int values[n])
{
#pragma acc data copy(values)
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        values[i] = -values[i];
}

int main(void)
{
    int n = opaque(N), row[N];
    CHECK(fill(n, row) && row[9] == 18 && !acc_is_present(row, sizeof row) && where(1) == 1);

#pragma acc parallel loop copyout(zero : row)
    for (int i = 0; i < n; i++)
        row[i] += i % 2;
    CHECK(row[8] == 0 && row[9] == 1);
#pragma acc update self(row) if_present
#pragma acc exit data delete (row)

    struct {
        int *values;
    } holder = {row};
#pragma acc enter data copyin(row) copyin(holder)
#pragma acc serial attach(holder.values)
    holder.values[0] = 5;
#pragma acc exit data copyout(row, holder)
    CHECK(row[0] == 5 && holder.values == row);

    negate(n, row);
    CHECK(row[0] == -5 && row[n - 1] == -1);
    rows(n);
    return finish();
}
