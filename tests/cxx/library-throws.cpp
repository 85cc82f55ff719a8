// A library's exception stops the program, but only if it is reached.
// out: 3
// stderr: the C++ library threw std::out_of_range
// exit: nonzero
#include <array>
#include <cstdio>

int main()
{
    std::array<int, 3> values = {1, 2, 3};
    for (int at : {2, 3}) {
#pragma omp target map(at)
        at = values.at(at);
        std::printf("%d\n", at);
        std::fflush(stdout);
    }
}
