// What has no meaning on a device is an error at its place, with the calls that lead there.
#include <errno.h>
#include <math.h>
#include <stdio.h>

static _Thread_local int per_thread;

static void dump(double x)
{
    FILE *file = fopen("dump", "w"); // error: 'fopen' is called on the device but has no device
    fprintf(file, "%g", x);
}

static double refine(double x)
{
    long double wide = x;    // error: 'long double' arithmetic is not available
    x += (double)sinl(2.0L); // error: 'sinl' is called on the device, which has no 'long double'
    __asm__("" : "+x"(x));   // error: assembly
    x += per_thread;         // error: 'per_thread' belongs to a host thread
    dump(x);                 // note: 'dump' is called here
    return x + (errno != 0) + sizeof wide; // error: '__errno_location' is called on the device
}

static long double never_reached(long double x)
{
    return x * x;
}

int main(void)
{
    double x = never_reached(2);
#pragma omp target map(x) // note: reached from this target region through 'refine', 'dump'
    x = refine(x);
    return x > 0;
}
