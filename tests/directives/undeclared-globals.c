// A device function's globals need no directive, wherever they are declared and whatever they hold.
#include "case.h"

static int look_up(int index);
static void prepare(void);
static int hidden = 1;

static double *field;
static struct {
    int count;
    struct {
        double *weights;
    } inner;
} settings;

static int scale, offsets[2], *const views[] = {&scale, offsets + 1};

static void weigh(int i)
{
    field[i] *= settings.inner.weights[i] + settings.count + *views[0] - *views[1];
}

static void use_global_pointers(void)
{
    double first[2] = {1, 2}, second[2] = {3, 4}, weights[2] = {10, 20};
    scale = 5, offsets[1] = 3, settings.count = -1;
    settings.inner.weights = weights;
#pragma omp target data map(first, second) map(to : weights)
    for (int step = 0; step < 2; step++) {
        field = step ? second : first;
#pragma omp target teams distribute parallel for
        for (int i = 0; i < 2; i++)
            weigh(i);
    }
    CHECK(first[1] == 42 && second[0] == 33 && field == second);
    CHECK(settings.inner.weights == weights);
}

int main(void)
{
    int hidden = 1000, result = 0;
    prepare();
#pragma omp target map(from : result)
    result = look_up(1) + hidden;
    CHECK(result == 1000 + 'x' + 2 * 7 + 20 + 300 + 5);
    use_global_pointers();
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
