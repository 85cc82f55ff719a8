#!/bin/bash
# Under -g, gdb stops on a line of a region on the cpu module, and prints its variables.
needs gdb
cat >app.c <<'END'
int main(void)
{
    int squares[8], offset = 100;
#pragma omp target teams distribute parallel for map(from : squares)
    for (int i = 0; i < 8; i++) {
        int square = i * i;
        squares[i] = square + offset;
    }
    return squares[0] != 100;
}
END
ompicc --devs=cpu -g app.c
said=$(gdb -batch -ex 'break app.c:7 if i == 5' -ex run -ex 'printf "%d %d %d\n", i, square, offset' \
    -ex 'info locals' -ex backtrace ./a.out 2>&1)
contains "$said" '5 25 100'
[[ $said != *'optimized out'* ]]
contains "$said" 'main_l4'
