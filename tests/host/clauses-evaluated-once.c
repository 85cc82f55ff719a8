// Each expression in a clause is evaluated once, whichever side runs the region.
#include "case.h"

struct row {
    int *cells;
    int extra[4];
};

static int calls;

static int counted(int value)
{
    calls++;
    return value;
}

static struct row *counted_row(struct row *row)
{
    calls++;
    return row;
}

static void run(int device)
{
    int a[8] = {0}, cells[4] = {0}, next = 0;
    struct row rows[2] = {{cells, {0}}, {cells, {0}}};

    calls = 0;
#pragma omp target teams distribute parallel for device(counted(device)) num_teams(counted(2))     \
    thread_limit(counted(4)) map(tofrom : a[counted(2) : ]) if (target : counted(1))               \
    depend(inout : a[counted(0)])
    for (int i = 2; i < 8; i++)
        a[i] = i;
    CHECK(calls == 6 && a[7] == 7);

    calls = 0;
#pragma omp target data device(device) map(to : rows[next++].cells[counted(1) : counted(2)])       \
    map(to : counted_row(rows) -> extra[1 : ])
    {
#pragma omp target update device(device) to(a[counted(0) : counted(2) : counted(3)])
    }
    CHECK(calls == 6 && next == 1);

    calls = 0;
#pragma omp target enter data device(device)                                                       \
    nowait map(iterator(i = counted(0) : counted(2) : counted(1)), to : rows[i].extra)
#pragma omp taskwait
    CHECK(calls == 3);
#pragma omp target exit data device(device) map(iterator(i = 0 : 2), release : rows[i].extra)
}

static void guarded(struct row *row)
{
    int ran = 0;
    calls = 0;
#pragma omp target parallel if (counted(row != NULL)) map(row->cells[0 : row->extra[0]]) map(ran)
    ran = 1;
    CHECK(ran && calls == 1);
}

int main(void)
{
    run(omp_get_default_device());
    run(omp_get_initial_device());
    guarded(NULL);
    return finish();
}
