// A construct is one statement wherever it stands, also when a macro or a header holds it.
#include "case.h"
#include "parts/inline-region.h"

#define ON_DEVICE(clauses, statement) DO_PRAGMA(omp target clauses) statement
#define DO_PRAGMA(text) _Pragma(#text)

static int unbraced(int which)
{
    int value = 0;
    if (which == 0)
#pragma omp target map(from : value)
        value = 10;
    else if (which == 1)
#pragma omp target data map(from : value)
#pragma omp target map(from : value)
        if (which > 0)
            value = 11;
        else
            value = -1;
    else
        for (int i = 0; i < which; i++)
#pragma omp target map(tofrom : value)
            value += 6;
    return value;
}

static int labelled(int which)
{
    int value = 0;
    switch (which) {
    case 0:
#pragma omp target map(tofrom : value)
        value += 1;
        __attribute__((fallthrough));
    case 1:
#pragma omp target map(tofrom : value)
        switch (which) {
        case 0:
            value += 10;
            break;
        default:
            goto skip;
            value = -1;
        skip:
            value += 20;
        }
        break;
    default:
    again:
#pragma omp target map(tofrom : value)
        value += 100;
        if (value < 300)
            goto again;
    }
    return value;
}

int main(void)
{
    CHECK(unbraced(0) == 10 && unbraced(1) == 11 && unbraced(2) == 12);
    CHECK(labelled(0) == 11 && labelled(1) == 20 && labelled(2) == 300);

    int a = 0, b = 0;
    // clang-format off
    ON_DEVICE(map(from : a), a = __LINE__;) ON_DEVICE(map(from : b), { b = 2; }) CHECK(a == __LINE__);
    CHECK(b == 2);
    do
        ON_DEVICE(map(tofrom : b), b++;)
    while (b < 5);
    // clang-format on
    CHECK(b == 5);

    int inside = ({
        int local = 0;
#pragma omp target map(from : local)
        local = 7;
        local;
    });
    CHECK(inside == 7 && doubled_on_device(opaque(21)) == 42);
    return finish();
}
