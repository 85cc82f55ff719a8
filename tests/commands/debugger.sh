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

# A private copy goes by the user's name, and no code of ours passes for a line of the user's.
cat >copies.c <<'END'
int main(void)
{
    int i, part = -1, base = 3, sum = 1000, inner = 2000;
#pragma omp target parallel for num_threads(1) private(part) firstprivate(base) reduction(+ : sum)
    for (i = 0; i < 8; i++) {
        part = i * base++;
        sum += part;
    }
#pragma omp target map(inner)
    {
#pragma omp parallel for num_threads(1) reduction(+ : inner)
        for (i = 0; i < 8; i++)
            inner += i;
    }
    return sum == inner;
}
END
ompicc --devs=cpu -g copies.c
said=$(gdb -batch -ex 'break copies.c:7 if i == 2' -ex 'break copies.c:13 if i == 4' -ex run \
    -ex 'printf "<%d %d %d %d>\n", i, part, base, sum' -ex backtrace -ex continue \
    -ex 'printf "<%d %d>\n", i, inner' ./a.out 2>&1)
contains "$said" '<2 10 6 4>'
contains "$said" '<4 6>'
same "$(grep '^#' <<<"$said" | grep -o 'copies.c:[0-9]*' | xargs)" 'copies.c:7 copies.c:4'
