// `append_args` makes an interop object for each operation, on the device of the `dispatch`.
#include "case.h"

#include <stdarg.h>

static int device_of(omp_interop_t object)
{
    return (int)omp_get_interop_int(object, omp_ipr_device_num, NULL);
}

static int *seen;

static int with_two(int *cells, omp_interop_t first, const omp_interop_t second)
{
    seen = cells;
    CHECK(first != second && device_of(first) == device_of(second));
    return 100 + device_of(first);
}
#pragma omp declare variant(with_two) match(construct = {dispatch})                                \
    adjust_args(need_device_ptr : cells) append_args(interop(target), interop(target, targetsync))
static int touch(int *cells)
{
    seen = cells;
    return -1;
}

static int sum_with(int count, omp_interop_t object, ...)
{
    va_list terms;
    va_start(terms, object);
    int sum = object != omp_interop_none;
    while (count--)
        sum += va_arg(terms, int);
    va_end(terms);
    return sum;
}
#pragma omp declare variant(sum_with) match(construct = {dispatch}) append_args(interop(target))
static int sum(int count, ...)
{
    return -count;
}

static int lone_with(omp_interop_t object)
{
    return object != omp_interop_none ? 2 : 1;
}
#pragma omp declare variant(lone_with) match(construct = {dispatch})                               \
    append_args(interop(targetsync))
static int lone(void)
{
    return 0;
}

int main(void)
{
    int cells[4] = {0}, result, device = omp_get_default_device(), host = omp_get_initial_device();
#pragma omp target data map(cells)
    for (int plain = 0; plain < 2; plain++) {
#pragma omp dispatch novariants(plain)
        result = touch(cells);
        CHECK(result == (plain ? -1 : 100 + device));
        CHECK(seen == (plain ? cells : omp_get_mapped_ptr(cells, device)));
    }
#pragma omp dispatch device(host)
    result = touch(cells);
    CHECK(result == 100 + host);

#pragma omp dispatch
    result = sum((2), 30, 400);
    CHECK(result == 431 && sum(2, 30, 400) == -2);
#pragma omp dispatch
    result = lone();
    CHECK(result == 2);

#pragma omp target map(from : result)
    {
        int more;
#pragma omp dispatch
        result = lone();
#pragma omp dispatch
        more = sum(2, 30, 400);
        result += more;
    }
    CHECK(result == 431);
    return finish();
}
