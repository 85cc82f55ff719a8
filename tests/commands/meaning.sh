#!/bin/bash
# Options that change what C means do so on the device too, or are refused.
# modules: each
cat >app.c <<'END'
#include <math.h>
#include <stdio.h>
int main(int argc, char **argv)
{
    double big = 1e16f * argc, unknown = NAN, lost, tenth;
    int is_nan, wide;
#pragma omp target map(from : lost, tenth, is_nan, wide)
    {
        lost = (big + 1) - big;
        is_nan = unknown != unknown;
        tenth = 0.1 * argc;
        wide = sizeof L"ab";
    }
    printf("%g %d %.9f %d\n", lost, is_nan, tenth, wide);
}
END
while read -ra options; do
    ompicc --devs="$MODULE" "${options[@]}" app.c
    prints '0 1 0.100000000 12' ./a.out
done <<END
-O2 -ffast-math -fno-finite-math-only -fno-associative-math
-fno-finite-math-only -fno-unsafe-math-optimizations -Ofast
END
ompicc --devs="$MODULE" -fsingle-precision-constant -fshort-wchar -fexec-charset=UTF-8 app.c
prints '0 1 0.100000001 6' ./a.out

for option in -funsigned-bitfields -fexec-charset=ISO-8859-1; do
    fails_with "'app.c' has device directives, and cannot be compiled with '$option'" \
        ompicc --devs="$MODULE" "$option" app.c
done
