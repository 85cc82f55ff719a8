// A function of one number must give the same on the device as on the host.
#pragma once

#include "case.h"

template <long (*function)(int)> void twin(const char *name)
{
    constexpr int count = 7;
    long got[count];
#pragma omp target teams distribute parallel for map(from : got)
    for (int i = 0; i < count; i++)
        got[i] = function(i);
    for (int i = 0; i < count; i++) {
        long want = function(i);
        if (got[i] != want)
            fprintf(stderr, "%s(%d) is %ld, not %ld\n", name, i, got[i], want);
        CHECK(got[i] == want);
    }
}

#define TWIN(function) twin<function>(#function)

// Folds what happens into one number, in its order.
struct Log {
    unsigned long value = 0;
    void add(long event)
    {
        value = value * 131 + event;
    }
};
