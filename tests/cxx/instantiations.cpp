// Each instantiation finds its own kernel, whatever its template's arguments are.
#include "case.h"

#include <string>
#include <type_traits>
#include <vector>

template <typename Body> std::enable_if_t<sizeof(Body) < 999, long> run(Body &&body)
{
    long result = 0;
#pragma omp target map(from : result)
    result = body(2);
    return result;
}

template <typename Inner, int Factor> struct Scaled {
    Inner inner;
    long operator()(int i) const
    {
        return Factor * inner(i);
    }
};

template <typename T> long in_template(T step)
{
    return run([=](int i) { return i * step; }) + run([=](int i) { return i + step; });
}

template <typename... Values> double sum(Values... values)
{
    double total = 0;
#pragma omp target map(from : total)
    total = (values + ... + 0);
    return total;
}

enum class Kind { one, two };

namespace
{
template <Kind kind, typename Tag> struct Outer {
    struct Nested {
        static int which()
        {
            int answer = 0;
#pragma omp target map(from : answer)
            answer = static_cast<int>(kind) + 10 * sizeof(Tag);
            return answer;
        }
    };
};
} // namespace

template <typename T> void never_instantiated(T *values)
{
#pragma omp target teams distribute parallel for
    for (int i = 0; i < 4; i++)
        values[i]++;
}

#define LAMBDA [=]
static auto at_file_scope = [](int i) { return 7 * i; };

int main()
{
    int a = opaque(3), b = opaque(5);
    CHECK(run([=](int i) { return i + a; }) == 5 && run([=](int i) { return i - a; }) == -1);
    CHECK(run(LAMBDA(int i) { return b * 100 + a * 10 + i; }) == 532);
    CHECK(run(at_file_scope) == 14);
    auto first = [=, &b](int i) { return i * a + b; };
    CHECK(run(Scaled<decltype(first), 2>{first}) == 22);
    CHECK(run(Scaled<decltype(first), 3>{first}) == 33);
    CHECK(in_template(3) == 11 && in_template(0.5) == 3);
    CHECK(sum(1, 2.5f, 'a') == 100.5 && sum() == 0 && sum(a, b) == 8);
    CHECK((Outer<Kind::one, char>::Nested::which() == 10));
    CHECK((Outer<Kind::two, std::string>::Nested::which() == 1 + 10 * sizeof(std::string)));

    struct Local {
        long operator()(int i) const
        {
            return -i;
        }
    };
    CHECK(run(Local()) == -2);
    auto generic = [](auto value) {
#pragma omp target map(value)
        value /= 2;
        return value;
    };
    CHECK(generic(5) == 2 && generic(5.0) == 2.5);
    return finish();
}
