#!/bin/bash
# Under -ffile-prefix-map, two folders give the same object, and errors still name the real file.
for folder in one 'other café'; do
    mkdir "$folder"
    cp "$HERE/parts/sum.c" "$folder"
    (
        cd "$folder" || exit
        ompicc --devopt --no-prebuild -g -O2 -ffile-prefix-map="$PWD"=. -c "$PWD/sum.c"
    )
done
cmp one/sum.o 'other café/sum.o'
ompicc --devs=cpu one/sum.o
prints 4950 ./a.out

printf 'void run(void)\n{\n#pragma omp target map(typo)\n;\n}\n' >wrong.c
fails_with "$PWD/wrong.c:3:24: error" ompicc -ffile-prefix-map="$PWD"=/elsewhere -c "$PWD/wrong.c"
