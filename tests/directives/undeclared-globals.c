// A device function's globals need no directive, wherever they are declared and whatever they hold.
#include "case.h"

static int look_up(int index);
static void prepare(void);
static int hidden = 1;

int main(void)
{
    int hidden = 1000, result = 0;
    prepare();
#pragma omp target map(from : result)
    result = look_up(1) + hidden;
    CHECK(result == 1000 + 'x' + 2 * 7 + 20 + 300 + 5);
    return finish();
}

static int twice(int value)
{
    return 2 * value;
}

static int late, pointed_at = 300, held = 5;
static int (*operation)(int) = twice;
static char *names[] = {"a", "x"};
static int *pointer = &pointed_at;

static void prepare(void)
{
    late = 7;
    hidden = 20;
}

static int look_up(int index)
{
    static int *kept = &held;
    return names[index][0] + operation(late) + hidden + (pointed_at + *pointer) / 2 + *kept;
}
