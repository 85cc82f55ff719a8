#!/bin/bash
# -S, -fsyntax-only and /dev/null.
source=$HERE/parts/sum.c
ompicc --devs=cpu -fsyntax-only "$source"
ompicc --devs=cpu -c "$source" -o /dev/null
ompicc --devs=cpu -O2 -g -S "$source"
files_are sum.s
ompicc sum.s
prints 4950 ./a.out

# The same command gives the same bytes.
ompicc --devs=cpu -g -fwhole-program -c "$source"
mv sum.o first.o
ompicc --devs=cpu -g -fwhole-program -c "$source"
cmp first.o sum.o
ompicc sum.o
prints 4950 ./a.out

# gcc defines some constants by `.set`. Here both halves of the assembly do, under one name.
cat >aliasing-cc <<'END'
#!/bin/bash
cc "$@" || exit
while [[ $# -gt 1 && $1 != -o ]]; do shift; done
[[ $2 != *part ]] || printf '\t.set\t.LC900,.LC901+4\n.LC901:\n' >>"$2"
END
chmod +x aliasing-cc
OMPICC_CC=$PWD/aliasing-cc ompicc --devs=cpu -S "$source"
same "$(grep -c LC900 sum.s)" 2
cc -c sum.s
