#include "namesakes.h"

double cabs(Pair z)
{
    return z.x + z.y;
}

int finite(int a)
{
    return a + 40;
}

double powi(double x, int n)
{
    return x - n;
}
