#!/bin/bash
# Flags that change layouts are either followed on the device or stop the build.
cat > app.c <<'END'
#include <stdio.h>
enum kind { SMALL = 1 };
struct record { char tag; enum kind kind; double value; };
struct bits { char a : 3; int b : 5; char c; };
int main(void)
{
    struct record r = {1, SMALL, 2};
    struct bits b = {1, 2, 3};
#pragma omp target
    r.value += r.tag + r.kind + b.c;
    printf("%g\n", r.value);
}
END
for flag in -fshort-enums -fpack-struct -fpack-struct=2; do
    ompicc --devs="$MODULE" $flag app.c
    prints 7 ./a.out
done

[[ $(uname -m) == x86_64 ]] || exit 0
fails_with "would lay out" ompicc --devs="$MODULE" -mms-bitfields app.c
