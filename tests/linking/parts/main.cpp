#include <iostream>

extern "C" long total(int scale);

// Runs before main, and so needs the kernels to be registered earlier still.
static const long early = total(1);

int main()
{
    std::cout << early << '\n';
}
