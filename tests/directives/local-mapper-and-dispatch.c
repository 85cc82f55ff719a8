// A mapper at block scope serves every device construct, and dispatch passes device pointers.
#include "case.h"

static void on_device(int value, int *cell)
{
#pragma omp target is_device_ptr(cell)
    *cell = value;
}

#pragma omp declare variant(on_device) match(construct = {dispatch})                               \
    adjust_args(need_device_ptr : cell)
static void store(int value, int *cell)
{
    *cell = -value;
}

int main(void)
{
    int cells[2] = {0};
#pragma omp target data map(cells)
#pragma omp dispatch
    store(3, cells);
    CHECK(cells[0] == 3);

    struct list {
        int count, *items;
    } list = {2, cells};
#pragma omp declare mapper(struct list l) map(to : l.count) map(l.items[ : l.count])
#pragma omp target enter data map(to : list)
    cells[1] = 9;
#pragma omp target update to(list)
#pragma omp target
    list.items[0] = list.items[1] + list.count;
#pragma omp target exit data map(from : list)
    CHECK(cells[0] == 11 && list.items == cells);
    CHECK(!omp_target_is_present(cells, omp_get_default_device()));
    return finish();
}
