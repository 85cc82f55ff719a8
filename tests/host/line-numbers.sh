#!/bin/bash
# The host compiler's errors keep their lines and columns in, between and after constructs.
cat > app.c <<'END'
#define EVERYTHING(array, length) map(tofrom : array[0 : length])
void scale(double *a, int n)
{
#pragma omp target data \
    EVERYTHING(a, n)
    {
        _Pragma("omp target") a[0] = 1;
#line 100 "other.y"
#pragma omp target teams loop
        for (int i = 0; i < n; i++)
            a[i] *= 2;
        _Static_assert(0, "inside");
    }
}
#line 200 "app.c"
void later(void) { _Static_assert(0, "after"); }
END
fails_with 'other.y:103:9: error' ompicc --devs="$MODULE" -c app.c
fails_with 'app.c:200:20: error' ompicc --devs="$MODULE" -c app.c
