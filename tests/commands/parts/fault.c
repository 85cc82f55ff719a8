/* With an argument, line 13 stores far outside any allocation. */
#include <stdio.h>

int main(int argc, char **argv)
{
    (void)argv;
    int squares[64];
    long stride = argc > 1 ? 1L << 36 : 1;

#pragma omp target teams distribute parallel for map(from : squares)
    for (int i = 0; i < 64; i++) {
        int square = i * i;
        squares[i * stride] = square;
    }
    printf("%d\n", squares[63]);
    return 0;
}
