#!/bin/bash
# Standard input, -x, response files, preprocessed C and odd paths all give the same program.
source=$HERE/parts/sum.c
ompicc --devs=cpu -fdirectives-only -x c - <"$source"
prints 4950 ./a.out

cp "$source" sum.txt
ompicc --devs=cpu -x c sum.txt -x none -lm -o typed
prints 4950 ./typed

ompicc -E "$source" -o sum.i
ompicc --devs=cpu sum.i -o preprocessed
prints 4950 ./preprocessed

folder="it's a \"café\", \$HOME"
mkdir "$folder"
cp "$source" "$folder/my sum.c"
ompicc --devs=cpu -g "$folder/my sum.c" -o "$folder/my program"
prints 4950 "$folder/my program"
(cd "$folder" && TMPDIR=$PWD ompicc --devs=cpu -g -MMD -c 'my sum.c' && ompicc 'my sum.o')
prints 4950 "$folder/a.out"

cp "$source" 'two words.c'
printf '\xEF\xBB\xBF--devs=cpu\r\n"two words.c" @inner\r\n' >outer
printf '%s\n' '-o from\ file' >inner
ompicc @outer
prints 4950 './from file'

iconv --to-code=UTF-16 "$source" >wide.c
fails_with "'wide.c' is saved as UTF-16" ompicc -c wide.c
