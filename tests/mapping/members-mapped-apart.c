// Members that separate constructs map keep their distances, and each construct's have a count.
#include "case.h"

typedef struct {
    int count;
    double step;
    double *values, *beyond;
    int last[4];
} Series;

static int is_present(const void *address)
{
    return omp_target_is_present(address, omp_get_default_device());
}

static void between_and_beyond(void)
{
    double values[2] = {1, 2}, more[2] = {0}, sum = 0;
    Series s = {2, 0.5, values, more};
#pragma omp target data map(to : s.count, s.values[ : 2])
    {
        CHECK(!is_present(&s.step));
#pragma omp target map(to : s.step) map(sum)
        sum = s.values[0] + s.step;
#pragma omp target map(s.beyond[ : 2])
        s.beyond[1] = s.count;
        CHECK(!is_present(&s.step) && !is_present(&s.beyond));
    }
    CHECK(sum == 1.5 && more[1] == 2 && s.beyond == more);
}

static void one_by_one(Series *s)
{
#pragma omp target enter data map(to : s->last)
#pragma omp target enter data map(to : s->count) nowait depend(out : s)
#pragma omp target enter data map(to : s->step) nowait depend(inout : s)
#pragma omp target nowait depend(in : s)
    s->last[3] = s->count++ + (int)s->step;
#pragma omp taskwait
#pragma omp target exit data map(from : s->count)
    CHECK(s->count == 4 && s->last[3] == 0 && is_present(s->last));
#pragma omp target update from(s[ : 1])
    CHECK(s->last[3] == 8);
#pragma omp target map(tofrom : s[ : 1])
    s->step = ++s->count;
    CHECK(s->count == 5 && s->step == 5 && !is_present(&s->count));
#pragma omp target map(alloc : s->step)
    s->step += 1;
#pragma omp target exit data map(from : s[ : 1])
    CHECK(s->step == 6 && !is_present(s->last) && !is_present(&s->step));
}

// OpenMP 5.2, 5.8.3: members that are mapped together are unmapped together.
static void together(void)
{
    Series s = {0};
#pragma omp target enter data map(to : s.count, s.last)
#pragma omp target enter data map(to : s.last)
#pragma omp target exit data map(release : s.count)
    CHECK(is_present(&s.count) && is_present(s.last));
#pragma omp target exit data map(delete : s.last)
    CHECK(!is_present(&s.count) && !is_present(s.last));
}

static void padding(void)
{
    struct {
        char tag;
        double value;
        short flags;
    } s = {0};
#pragma omp target enter data map(to : s.tag, s.value, s.flags)
#pragma omp target enter data map(present, to : s)
#pragma omp target exit data map(delete : s.value)
    for (size_t i = 0; i < sizeof s; i++)
        CHECK(!is_present((char *)&s + i));
}

static void at_once(void)
{
    Series s = {0};
    for (int round = 0; round < 50; round++) {
#pragma omp target map(s.count, s.last) nowait
        s.last[0] = ++s.count;
#pragma omp target map(s.step) nowait
        s.step++;
#pragma omp taskwait
    }
    CHECK(s.count == 50 && s.step == 50 && s.last[0] == 50);
}

static void elements(void)
{
    int cells[16] = {0};
#pragma omp target enter data map(to : cells[0], cells[8 : 2])
#pragma omp target map(cells[5])
    cells[5] = 55;
#pragma omp target
    cells[0] = cells[9] = 7;
#pragma omp target exit data map(from : cells[8 : 2])
    CHECK(cells[5] == 55 && cells[9] == 7 && cells[0] == 0);
#pragma omp target map(cells[12])
    cells[12] = 1;
#pragma omp target exit data map(from : cells)
    CHECK(cells[0] == 7 && cells[12] == 1 && !is_present(cells));
}

static void used_but_not_named(Series *p)
{
    Series s = {2, 0.5};
#pragma omp target map(to : s.count)
    s.last[1] = s.count++ + (int)(s.step * 4);
    CHECK(s.count == 2 && s.last[1] == 4);
#pragma omp target data map(to : s.count)
#pragma omp target
    s.step += s.count++;
    CHECK(s.count == 2 && s.step == 2.5);
#pragma omp target map(to : p->count) map(p -> last[1 : 1])
    p->step += p->last[1] = p->count++;
    CHECK(p->count == 3 && p->step == 8 && p->last[1] == 3);

    Series several[2] = {{1}, {2}};
    int k = opaque(1);
#pragma omp target map(to : several[k].count)
    several[k].step = several[k].count;
    CHECK(several[1].step == 2);

    double values[3] = {0};
    p->values = values;
#pragma omp target enter data map(to : p->count)
#pragma omp target enter data map(to : p->values[ : 3])
#pragma omp target
    p->values[p->count - 1] = p->step++;
#pragma omp target exit data map(from : p->count, p->values[ : 3])
    CHECK(values[2] == 8 && p->step == 9 && p->values == values && !is_present(&p->step));

    // Nothing comes back that a clause sends only one way.
    Series *alias = &s;
#pragma omp target map(to : p[ : 1]) defaultmap(to : aggregate)
    p->step = alias->step = s.count;
    CHECK(p->step == 9 && s.step == 2.5);
}

int main(void)
{
    between_and_beyond();
    together();
    padding();
    elements();
    one_by_one(&(Series){3, 5});
    used_but_not_named(&(Series){3, 5});
    at_once();
    return finish();
}
