// A pointer that has several values, and a copy whose source changes, keep their own variables.
#include "parts/twin.hpp"

struct Pair {
    int first, second;
};

static void advance(int *&at, int &to)
{
    at = &to;
}

static long reseated(int n)
{
    int a = 1, b = 2, *at = &a, kept = 0;
    if (n % 2)
        advance(at, b);
    *at += 10;
    for (int i = 0; i < n; i++) {
        int fresh = i * i;
        a += kept;
        kept = fresh;
    }
    Pair pairs[2] = {{1, 0}, {5, 6}}, chosen = pairs[0];
    chosen = pairs[chosen.first];
    chosen = {chosen.second, chosen.first};
    return a + 100 * b + 10000 * chosen.first + 100000 * chosen.second + (&pairs[0])[n % 2].first;
}

int main()
{
    TWIN(reseated);
    return finish();
}
