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
    return finish();
}
