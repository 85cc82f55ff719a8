#!/bin/bash
# Past a limit comes an error that states it, and below it the program is right.

repeat() {
    python3 -c 'import sys; print(sys.argv[1] * int(sys.argv[2]))' "$@"
}

region() {
    printf '#include <stdio.h>\nint main(void) {\nint x = 1;\n#pragma omp target map(x)\n'
    printf '{ %s }\nprintf("%%d\\n", x);\n}\n' "$1"
}

refuses() {
    region "$2" >deep.c
    local status=0
    ompicc --devs=cpu -w -c deep.c 2>log || status=$?
    same "$status" 1
    contains "$(cat log)" "$1"
}

gives() {
    region "$2" >deep.c
    ompicc --devs=cpu deep.c -o deep
    prints "$1" env OMP_TARGET_OFFLOAD=mandatory ./deep
}

refuses 'brackets are nested more than 1024 deep' "x = $(repeat '(' 50000) 1 $(repeat ')' 50000);"
refuses 'brackets are nested more than 1024 deep' "$(repeat '{' 50000) $(repeat '}' 50000)"
refuses 'more than 4096 operators deep' "x = x $(repeat '+ x' 50000);"
refuses 'nested too deeply' "x = $(repeat '- ' 50000) x;"
refuses 'nested too deeply' "$(repeat 'if (x) ' 50000) x++;"
refuses 'more than 256 levels' "int $(repeat '*' 1000) p;"
refuses 'ranges may initialize at most' 'static char a[5000000] = {[0 ... 4200000] = 1}; x = a[x];'

gives 2 "x = $(repeat '(' 1000) 2 $(repeat ')' 1000);"
gives 4001 "x = x $(repeat '+ x' 4000);"
gives 7 "$(repeat 'if (x == 0) x = 5; else ' 1000) x = 7;"
