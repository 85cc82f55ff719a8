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

sed -i 's/struct bits {/struct __attribute__((ms_struct)) bits {/' app.c
if ompicc --devs="$MODULE" app.c 2> errors; then
    prints 7 ./a.out
else
    grep -q 'error: .*\(lay out\|layout\)' errors
fi
