// An object gets all that the region's functions reach through it. The check sees any host address.
// env: OMPICC_CHECK=1
#include "case.h"

#include <vector>

template <typename Body> void forall(int n, Body body)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        body(i);
}

struct Values {
    double *data;
    double operator[](int i) const
    {
        return data[i];
    }
};

template <typename Operand> struct Twice {
    const Operand &operand;
    double operator[](int i) const
    {
        return 2 * operand[i];
    }
};

// Its pointers are only compared, so they keep the host's values.
struct Range {
    const double *begin, *end;
    long size() const
    {
        return end - begin;
    }
};

static std::vector<int> table(4, 3);

int main()
{
    double x[4] = {}, sum = 0;
    Values values = {x};
    Range range = {x, x + 100};
    Twice<Values> twice = {values};
    Twice<Twice<Values>> four_times = {twice};
#pragma omp target data map(alloc : x)
    {
#pragma omp target
        for (double &each : x)
            each = 1;
#pragma omp target teams distribute parallel for reduction(+ : sum) firstprivate(values)
        for (int i = 0; i < 4; i++)
            sum += values[i];
#pragma omp target map(sum)
        sum += four_times[1] + range.size();
    }
    CHECK(sum == 108);

    std::vector<std::vector<int>> rows = {{1}, {}, {2, 3}};
    std::vector<int> totals(3);
    forall(3, [&, weights = table](int i) {
        for (int value : rows[i])
            totals[i] += value * weights[i];
    });
#pragma omp target teams distribute parallel for
    for (int &total : totals)
        total += table.back();
    CHECK(totals == std::vector<int>({6, 3, 18}));
    return finish();
}
