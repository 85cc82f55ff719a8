// What C++ adds to C's expressions and statements.
#include "parts/twin.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <initializer_list>

enum Plain { LOW, HIGH = 7 };
enum class Small : signed char { minus = -3 };

static long lvalues(int n)
{
    int a = n, b = 3, c[4] = {};
    (a < b ? a : b) += 10;
    ++ ++a;
    (a = b) *= 2;
    (b++, a)--;
    int &alias = c[n % 4] += 5;
    alias <<= 1;
    c[b++ % 4] = b;
    return a + 100 * b + 1000 * (c[0] + 2 * c[1] + 3 * c[2] + 5 * c[3]);
}

static long conversions(int n)
{
    Plain plain = n % 2 ? LOW : HIGH;
    bool flag = n & 2, real = 0.25 * n;
    char16_t wide = u'\xfffe';
    unsigned char byte = 250;
    byte += n * 3;
    flag |= n == 1;
    return (plain - 8 < 0) + 2 * flag + 4 * real + 8 * (wide + n) + static_cast<int>(Small::minus) +
           byte + sizeof('a') + (n ?: 9) + int(float(n) / 2);
}

static int next(int &counter)
{
    return counter++;
}

static long control(int n)
{
    long sum = 0;
    if (int twice = 2 * n; twice > 4)
        sum += twice;
    int counter = n;
    while (int left = 9 - next(counter))
        sum += left;
    switch (int kind = n % 3; kind) {
    case 0:
        sum += 1;
        [[fallthrough]];
    case 1: {
        sum *= 2;
        break;
    }
    default:
        goto out;
    }
    for (int i = 0, j = 5; i < j; i++, j--)
        sum += i * j;
    for (int value : {n, 4, n * n})
        sum += value;
    try {
        sum++;
    } catch (...) {
        sum = 0;
    }
out:
    return sum;
}

template <int... Factors, typename... Values> long folded(Values... values)
{
    return ((Factors * values) + ... + sizeof...(values));
}

struct Point {
    int x, y;
    static inline int shift = 3;
    static constexpr int table[3] = {4, 5, 6};
};

static long members(int n)
{
    Point point{n, 2 * n};
    int Point::*which = n % 2 ? &Point::x : &Point::y;
    point.*which += Point::table[n % 3];
    auto [x, y] = point;
    auto &[first, second] = point;
    second = first + point.shift;
    int pair[2] = {x, y};
    auto [left, right] = pair;
    return folded<2, 3, 5>(left, right, point.y);
}

// These names are the C library's, or C's keywords, and must not hide them.
static long names(int n)
{
    double exp = n, restrict = 2;
    {
        double outer = exp, exp = std::exp(outer);
        restrict += exp;
    }
    char text[8] = "ab";
    return std::lround(restrict) + static_cast<long>(std::strlen(text)) + text[7];
}

static long closures(int n)
{
    int calls = 0, values[3] = {n, 1, 2};
    auto count = [&calls, step = n + 1]() mutable { return calls += step++; };
    auto generic = [values](auto index) { return values[index] + sizeof index; };
    int (*plain)(int) = [](int x) { return x * x; };
    count();
    values[0] = -1;
    auto nested = [&] { return [=] { return calls + values[0]; }; }();
    count();
    return calls + 10 * generic('\0') + 100 * generic(2L) + 1000 * plain(n) + 10000 * nested();
}

static int factorial(int n)
{
    return n < 2 ? 1 : n * factorial(n - 1);
}

static long library(int n)
{
    int values[5] = {3, n, 8, -n, 1};
    std::sort(values, values + 5, [](int a, int b) { return a > b; });
    const int &most = std::max(n, values[1]);
    std::reverse(values, values + 2);
    int counter = n;
    return values[0] + 10 * most + 100 * std::min(next(counter), 4) + 1000 * counter +
           10000 * *std::min_element(values, values + 5) + factorial(n);
}

int main()
{
    TWIN(lvalues);
    TWIN(conversions);
    TWIN(control);
    TWIN(members);
    TWIN(names);
    TWIN(closures);
    TWIN(library);
    return finish();
}
