// A constant table of addresses holds the device's own, unless only its other members are wanted.
#include "case.h"

static double square(double x)
{
    return x * x;
}

static void save(void)
{
    fclose(fopen("/dev/null", "w"));
}

static double (*const steps[])(double) = {square, sqrt};
static const struct {
    int count;
    void (*on_exit)(void);
} settings = {2, save};

static const struct {
    const char *name;
    double (*function)(double);
} named[] = {{"square", square}};

static double apply(double (*function)(double), double x)
{
    return function(x);
}

int main(void)
{
    static const char *const names[] = {"red", "green"};
    double results[2];
    int letter = 0;
#pragma omp target teams distribute parallel for map(from : results)
    for (int i = 0; i < 2; i++)
        results[i] = steps[i](9);
#pragma omp target map(letter)
    letter = names[settings.count - 1][2];
    CHECK(results[0] == 81 && results[1] == 3 && letter == 'e');
#pragma omp target map(from : results)
    results[0] = apply(named[0].function, 4);
    CHECK(results[0] == 16);
    return finish();
}
