// clang-format off
void sequences(int n, int *a)
{
#pragma omp fuse looprange(2, 2) // error: within the 2 loops of its block
    {
        for (int i = 0; i < n; i++) {}
        for (int i = 0; i < n; i++) {}
    }
#pragma omp fuse
    {
        for (int i = 0; i < n; i++) {}
        a[0] = 1; // error: the block of 'fuse' can hold only for loops
    }
#pragma omp fuse
    {
        for (int i = 0; i < n; i++)
            break; // error: 'break' cannot end the loop of 'fuse'
        for (int i = 0; i < n; i++) {}
    }
#pragma omp split counts(2, 3) // error: and one 'omp_fill'
    for (int i = 0; i < n; i++) {}
#pragma omp reverse // error: 'reverse' cannot take the loops of a 'split'
#pragma omp split counts(2, omp_fill)
    for (int i = 0; i < n; i++) {}
#pragma omp tile sizes(2) apply(grid : reverse) // error: 'apply' takes only a plain 'unroll' or 'nothing'
    for (int i = 0; i < n; i++) {}
}
