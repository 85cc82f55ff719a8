/* gcc leaves the macros in a metadirective alone, so they are expanded by us, as they stand there. */
#include "case.h"

#define PASTE(a, b) a##b
#define FIRST(first, ...) first
#define CALL(macro, arguments...) macro(arguments)
#define WHEN(test, ...) when(user = {condition(test)} : __VA_ARGS__)
#define ONE 0
#undef ONE
#define ONE 1
#define sum sum

int main(void)
{
    int sum = 0;
#pragma omp metadirective WHEN(CALL(FIRST, PASTE(O, NE), 0) == -PASTE(, -) ONE, target map(sum))
    sum += 1 + !omp_is_initial_device();
#undef ONE
#define ONE 2
    printf("%d\n", sum); // out: 2
}
