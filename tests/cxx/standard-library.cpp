// Parts of C++20's library that scientific programs use in their loops.
// flags: -std=c++20
#include "parts/twin.hpp"

#include <bit>
#include <compare>
#include <numeric>
#include <random>
#include <span>

struct Version {
    int major;
    double minor;
    auto operator<=>(const Version &) const = default;
};

static long ordering(int n)
{
    Version given = {n / 2, n % 3 ? 0.5 * n : NAN}, fixed = {2, 2.5};
    return (given < fixed) + 2 * (given >= fixed) + 4 * (given == fixed) + 8 * ((n <=> 3) > 0);
}

static long distributions(int n)
{
    std::minstd_rand small(n + 1);
    std::mt19937_64 large(n);
    double uniform = std::uniform_real_distribution<double>(-1, 1)(large);
    float normal = std::normal_distribution<float>()(small);
    return std::lround(1e6 * uniform) + std::lround(100 * normal) + small();
}

static long spans(int n)
{
    unsigned values[8];
    std::iota(values, values + 8, n);
    std::span<unsigned> part = std::span(values).subspan(2, 4);
    return std::accumulate(part.begin(), part.end(), unsigned(std::popcount(values[7]))) +
           std::bit_cast<int>(float(n));
}

int main()
{
    TWIN(ordering);
    TWIN(distributions);
    TWIN(spans);
    return finish();
}
