// Variables of static storage, with any linkage and initializer.
#include "case.h"

#include <cmath>

namespace
{
int hidden = 1;
}

namespace physics
{
static double gravity = 9;
const double pi = 4 * std::atan(opaque(1));
constexpr int primes[] = {2, 3, 5, 7};
const char *const names[] = {"ab", "cd"};
inline int shared = 4;
template <typename T> T scale = T(2.5);

#pragma omp declare target
int resident = 10;
int computed = opaque(20);
#pragma omp end declare target
} // namespace physics

using namespace physics;

static int count()
{
    static int calls = 100;
    return ++calls;
}

static double weigh(int i)
{
    return gravity * hidden + primes[i] + shared + scale<int> + scale<float> + names[1][i];
}

int main()
{
    hidden = 2;
    gravity = 10;
    shared = 5;
    resident = -1;
    const int *prime = primes;
    double weight = 0, angle = 0;
    int numbers[3];
#pragma omp target map(from : weight, angle) map(to : primes)
    {
        weight = weigh(1);
        angle = pi;
        count();
        numbers[0] = count();
        numbers[1] = resident + computed;
        numbers[2] = prime[3];
    }
    CHECK(weight == weigh(1) && angle == pi);
    CHECK(numbers[0] == 102 && numbers[1] == 30 && numbers[2] == 7);
    return finish();
}
