// A detached task whose event is fulfilled before anything could wait for it runs on a device.
#include "case.h"

int main(void)
{
    int x = 0, y = 0, seen = 0;
#pragma omp target map(x, y, seen)
#pragma omp parallel
#pragma omp single
    {
        omp_event_handle_t inside, after, by_sibling;
#pragma omp task detach(inside) depend(out : x)
        {
            x = 1;
            omp_fulfill_event(inside);
        }
#pragma omp task detach(after) depend(inout : x)
        x += 10;
        y = 5;
        omp_fulfill_event(after);
#pragma omp task detach(by_sibling) depend(inout : x)
        x += 100;
#pragma omp task depend(out : y)
        {
            y++;
            omp_fulfill_event(by_sibling);
        }
#pragma omp task depend(in : x)
        seen = x + y;
    }
    CHECK(seen == 117);
    return finish();
}
