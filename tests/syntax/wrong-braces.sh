#!/bin/bash
# A brace that is missing is reported where it is missing, and not in some later function.

cat >right.c <<'END'
void clear(int n, double *a)
{
#pragma omp target teams loop map(a[0:n])
    for (int i = 0; i < n; i++) {
        if (i > 0 &&
            a[i] < 0) {
            a[i] = 0;
        }
        a[i] *= 2;
    }
}

int main(void)
{
    return 0;
}
END

# after EDIT MESSAGE: sed's EDIT leaves this one error.
after() {
    sed "$1" right.c >wrong.c
    local status=0
    ompicc --devs=cpu -c wrong.c 2>log || status=$?
    same "$status: $(grep error log)" "1: wrong.c:$2"
}

after 8d "6:23: error: this '{' has no '}'"
after 10d "4:33: error: this '{' has no '}'"
after 11d "2:1: error: this '{' has no '}'"
after 16d "14:1: error: this '{' has no '}'"
after '6s/{//' "8:9: error: this '}' has no '{'"
after '4s/{//' "10:5: error: this '}' has no '{'"
after '11s/}/}}/' "11:2: error: this '}' has no '{'"
