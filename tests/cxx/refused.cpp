// What the device cannot do is an error at its line, with the chain of calls.
#include <functional>
#include <iostream>
#include <omp.h>
#include <string>

struct Base {
    virtual ~Base() = default;
};
struct Derived : Base {
    bool check(Base *other)
    {
        return dynamic_cast<Derived *>(other); // error: 'dynamic_cast' cannot be used on the device
    }
};

template <typename T> T checked(T value)
{
    if (value < 0)
        throw value; // error: 'throw' cannot be used on the device
    return value;
}

static void either_side(int value)
{
    if (omp_is_initial_device())
        std::cout << value;
}

int main(int argc, char **)
{
#pragma omp target // note: reached from this target region through 'checked<int>'
    {
        argc = checked(argc); // note: 'checked<int>' is called here
        either_side(argc);
        std::cout << argc; // error: the device, which has no iostreams; use printf
        Derived object;
        object.check(&object); // note: 'Derived::check' is called here
        asm("nop");            // error: inline assembly
    }
    std::function<int(int)> erased = [](int x) { return x; };
#pragma omp target // error: the device cannot call a std::function that the host has made
    erased(1);
    std::string text = "abc";
#pragma omp target enter data map(to : text[0 : 3]) // error: write text.data()[0:n]
}
