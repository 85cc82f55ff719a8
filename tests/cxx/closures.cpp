// What a host lambda has captured reaches the device.
#include "case.h"

#include <array>
#include <vector>

template <typename Body> void forall(int n, Body body)
{
#pragma omp target teams distribute parallel for firstprivate(body)
    for (int i = 0; i < n; i++)
        body(i);
}

template <typename Body> void once(Body &body)
{
#pragma omp target
    body();
}

struct View {
    double *data;
    int stride;
    double &operator[](int i) const
    {
        return data[i * stride];
    }
};

struct Field {
    double *values;
    double gain = 3;
    void scale(int n)
    {
        forall(n, [this](int i) { values[i] *= gain; });
        forall(n, [*this](int i) { values[i] += gain; });
    }
};

int main()
{
    constexpr int n = 50;
    std::vector<double> storage(2 * n, 1);
    double *a = storage.data(), table[n], total = 0;
    std::array<double, 100> large;
    large.fill(2);
    View odd = {a + 1, 2};
#pragma omp target data map(a[ : 2 * n])
    {
        forall(n, [=](int i) { odd[i] = i; });
        forall(n, [&](int i) {
            table[i] = a[2 * i + 1];
#pragma omp atomic
            total += odd[i];
        });
        forall(n, [=](int i) { a[2 * i] = large[i]; });
        auto inner = [=](int i) { a[2 * i] += 1; };
        forall(n, [&inner](int i) { inner(i); });
        Field{a}.scale(2 * n);
    }
    CHECK(total == n * (n - 1) / 2 && table[7] == 7);
    CHECK(storage[8] == 12 && storage[9] == 15);

    // An object's pointer is translated if a member function follows it, and a vector has its elements.
    std::vector<int> counts(n, 1);
    const std::vector<int> steps(1, 2);
#pragma omp target data map(a[ : 2 * n])
#pragma omp target teams distribute parallel for
    for (std::size_t i = 0; i < counts.size(); i++) {
        odd[i] = counts[i] += steps.back() + steps.size();
    }
    CHECK(counts[n - 1] == 4 && storage[1] == 4);

    int seen = 0;
    auto counter = [count = 0, &seen]() mutable { seen = ++count; };
    once(counter);
    once(counter);
    CHECK(seen == 2);
    return finish();
}
