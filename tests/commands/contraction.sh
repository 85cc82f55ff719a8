#!/bin/bash
# A CPU device fuses multiply-adds where the host's code does, and only there.
# modules: each
[[ $(ompiconf --json="$MODULE" | grep '"kind"' | head -n 1) == *cpu* ]] || skip "a GPU may always fuse"
cat >main.c <<'END'
enum { N = 1000 };
static double x[N], y[N], got[N];
static float single[N], got_single[N];
double add_square(double a, double b);
int main(int count, char **arguments)
{
    int n = N * count, different = 0;
    for (int i = 0; i < n; i++) {
        x[i] = 1 + (i + 1) * 0x1p-30;
        single[i] = 1 + (i + 1) * 0x1p-20f;
        y[i] = -1;
    }
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        got_single[i] = single[i] * single[i] - 1;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
        got[i] = add_square(x[i], y[i]);
    for (int i = 0; i < n; i++)
        different += got[i] != add_square(x[i], y[i]) || got_single[i] != single[i] * single[i] - 1;
    return different != 0;
}
END
cat >other.c <<'END'
#pragma omp declare target
double add_square(double a, double b)
{
    return a * a + b;
}
#pragma omp end declare target
END
agrees() {
    ompicc --devs="$MODULE" "$@" main.c other.c
    OMP_TARGET_OFFLOAD=mandatory ./a.out
}
agrees -O2
agrees -O2 -ffp-contract=fast
agrees -O2 -march=native
agrees -O2 -march=native -std=c11
agrees -O0 -march=native
if command -v clang-19 >/dev/null; then
    OMPICC_CC=clang-19 agrees -O2
    OMPICC_CC=clang-19 agrees -O1 -march=native -std=c11
fi
