// Classes have the host's layout, also where C has no such struct.
#include "parts/twin.hpp"

#include <optional>
#include <tuple>

struct Empty {
    int one() const
    {
        return 1;
    }
};

struct Padded {
    long wide = 1;
    char narrow = 2;
};

// `inside` lies in the padding of the base.
struct Tight : Empty, Padded {
    char inside = 3;
    [[no_unique_address]] Empty nothing;
    unsigned low : 3, : 2, high : 9;
    union {
        float real;
        int bits = 5;
    };
    alignas(32) short last = 6;
};

struct __attribute__((packed)) Packed {
    char first;
    double second;
};

struct Left {
    int left = 7;
};

struct Both : Padded, Left {
    mutable int uses = 0;
};

static long assign_base(int n)
{
    Tight tight{};
    tight.inside = 40 + n;
    Padded &base = tight;
    base = Padded{n, 9};
    return tight.wide + 10 * tight.narrow + 100 * tight.inside + tight.nothing.one();
}

static long cast_bases(int n)
{
    const Both both{{n, 1}, {n + 1}, 0};
    const Left *left = n % 2 ? &both : nullptr;
    const Both *back = static_cast<const Both *>(left);
    both.uses++;
    return (back ? back->wide + 10 * left->left : -1) + 100 * both.uses;
}

static long vocabulary(int n)
{
    std::optional<double> maybe;
    if (n % 2)
        maybe = n;
    std::tuple<char, Empty, long> tuple{'a', {}, n};
    constexpr Both fixed{{4, 5}, {6}, 0};
    return maybe.value_or(-2) + std::get<2>(tuple) + std::get<char>(tuple) + (&fixed)[0].left;
}

int main()
{
    Tight tights[2] = {};
    Packed packed[2] = {{1, 2}, {3, 4}};
#pragma omp target
    {
        tights[1].low = 5;
        tights[1].high = 300;
        tights[1].inside += tights[1].bits + tights[1].last;
        tights[0] = tights[1];
        packed[1].second += packed[0].second;
    }
    CHECK(tights[0].low == 5 && tights[0].high == 300 && tights[0].inside == 14);
    CHECK(tights[0].narrow == 2 && packed[1].second == 6);
    TWIN(assign_base);
    TWIN(cast_bases);
    TWIN(vocabulary);
    return finish();
}
