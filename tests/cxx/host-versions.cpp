// A region that the host runs has the same private copies, and the host's threads.
#include "case.h"

#include <stdexcept>

#define EACH(i, n)                                                                                 \
    _Pragma("omp target parallel for if (target : offloads)") for (int i = 0; i < (n); i++)

template <typename T> void run(bool offloads)
{
    int kept = 1, own = 2, last = 0, on_host = -1, cells[40] = {};
    T sum = 0;
#pragma omp target if (offloads) private(own) map(on_host)
    kept = own = on_host = omp_is_initial_device() + 6;
    CHECK(kept == 1 && own == 2 && on_host == 6 + !offloads);

    if (kept)
#pragma omp target teams distribute parallel for if (target : offloads) reduction(+ : sum)         \
    lastprivate(last) num_teams(3) default(none)
        for (int i = 0; i < 40; i++)
            sum += last = i;
    else
        sum = -1;
    CHECK(sum == 780 && last == 39);

#pragma omp target if (offloads)
#pragma omp teams
#pragma omp distribute private(own)
    for (int i = 0; i < 4; i++) {
        own = 10 * i;
#pragma omp parallel
        {
#pragma omp loop
            for (int j = 0; j < 10; j++)
                cells[own + j] += own + j;
#pragma omp barrier
        }
    }
    EACH(i, 40) cells[i]++;
    CHECK(own == 2 && cells[39] == 40);
}

int main()
{
    for (bool offloads : {false, true}) {
        run<int>(offloads);
        run<double>(offloads);
    }

    // An exception that leaves a data region ends it.
    int value = 0;
    try {
#pragma omp target data map(value)
        {
#pragma omp target map(value)
            value = 5;
            [] { throw std::runtime_error("out"); }();
        }
    } catch (const std::runtime_error &) {
        CHECK(value == 5);
    }
    return finish();
}
