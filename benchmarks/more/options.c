/* Option prices with `teams loop`: bound by libm in double precision. */
#include "formulas.h"

static void price(int n, const double *spot, const double *strike, const double *years,
                  double *call)
{
#pragma omp target teams loop
    for (int i = 0; i < n; i++)
        call[i] = call_price(spot[i], strike[i], years[i]);
}

int main(int argc, char **argv)
{
    int n = PICK(1 << 18, 1 << 24), right = 1;
    double *spot = random_doubles(n), *strike = random_doubles(n), *years = random_doubles(n);
    double *call = malloc(n * sizeof *call), seconds;
#pragma omp target data map(to : spot[ : n], strike[ : n], years[ : n]) map(from : call[ : n])
    MEASURE(seconds, price(n, spot, strike, years, call));
    for (int i = 0; i < n; i += 53)
        right &= fabs(call[i] - call_price(spot[i], strike[i], years[i])) < 1e-11;
    return report("options", seconds, right);
}
