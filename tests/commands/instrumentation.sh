#!/bin/bash
# The sanitizers reach into the cpu module's kernels, and coverage notes land where gcov looks.
needs gcov
cat >overrun.c <<'END'
int main(int argc, char **argv)
{
    int result = 0;
#pragma omp target map(from : result)
    {
        volatile int own[4] = {0};
        result = own[argc + 2];
    }
    return result;
}
END
ompicc --devs=cpu -g -fsanitize=address overrun.c
./a.out
fails_with 'overrun.c:7' ./a.out past-the-end

mkdir objects
cp "$HERE/parts/sum.c" .
ompicc --devs=cpu --coverage -c sum.c -o objects/sum.o
ompicc --coverage objects/sum.o
prints 4950 ./a.out
grep -Eq '^ +1: +14: +printf' <(gcov --stdout objects/sum.o)
ompicc --devs=cpu --coverage sum.c -o program
prints 4950 ./program
[[ -e program-sum.gcno && -e program-sum.gcda ]]

# A region counts at its directive, and not at the lines that ran on the device.
grep -Eq '^ +1\*?: +8:#pragma' <(gcov --stdout program-sum.gcda)
grep -Eq '^ +[-#]+: +10:' <(gcov --stdout program-sum.gcda)
