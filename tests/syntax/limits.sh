#!/bin/bash
# Past a limit comes an error that states it, within 2 GB and 10 s. Below it the program is right.

# repeat TEXT COUNT: `@` stands for the number of the copy, and `^` for the number before.
repeat() {
    python3 -c 'import sys
text = sys.argv[1].replace("\\n", "\n")
for i in range(int(sys.argv[2])):
    print(end=text.replace("@", str(i + 1)).replace("^", str(i)))' "$1" "${2:-50000}"
}

# write BODY [CLAUSES [DECLARATIONS]]
write() {
    printf '#include <stdio.h>\n%s\nint main(void) {\nint x = 1;\n#pragma omp target map(x) %s\n' \
        "${3-}" "${2-}" >deep.c
    printf '{\n%s\n}\nprintf("%%d\\n", x);\n}\n' "$1" >>deep.c
}

refuses() {
    write "${@:2}"
    local status=0
    (ulimit -v $((2 << 20)) -t 10 && exec ompicc --devs=cpu -w -c deep.c) 2>log || status=$?
    same "$status" 1
    contains "$(grep -m1 '^deep.c:[0-9]*:[0-9]*: error: ' log || cat log)" "$1"
}

gives() {
    write "${@:2}"
    ompicc --devs=cpu -w deep.c -o deep
    prints "$1" env OMP_TARGET_OFFLOAD=mandatory ./deep
}

brackets='brackets are nested more than 1024 deep'
parenthesized="$(repeat '(') 1 $(repeat ')')"
refuses "$brackets" "x = $parenthesized;"
refuses "$brackets" '' "if($parenthesized)"
refuses "$brackets" '' '' "int host = $parenthesized;"
refuses "$brackets" "$(repeat '{') $(repeat '}')"
refuses "$brackets" "x = $(repeat 'a[');"

refuses 'more than 4096 operators deep' "x = x $(repeat '+ x');"
refuses 'more than 4096 operators deep' "struct s { struct s *n; } *p = 0; p$(repeat '->n');"
for opening in '- ' 'x = ' 'x ? 1 : ' '(int)' 'if (x) ' 'if (x) x++; else ' 'while (x) '; do
    refuses 'nested too deeply' "$(repeat "$opening" 25000) x++;"
done
refuses 'nested too deeply' "$(repeat '#pragma omp parallel\n' 15000 && echo 'x++;')"

refuses 'more than 256 levels' "int $(repeat '*' 1000) p;"
refuses 'nested more than 256 deep' 's300 s;' '' "typedef int s0; $(repeat 'typedef struct { s^ m; } s@;' 300)"
refuses 'more than 100000 levels in all' "typedef int f0; $(repeat 'typedef void f@(f^, f^);' 40)"
refuses 'more than 10000 members' "struct { $(repeat 'int m@;' 20000) } s;"
refuses 'ranges may initialize at most' 'static char a[5000000] = {[0 ... 4200000] = 1}; x = a[x];'
refuses 'at most 256 MB' 'static char a[1L << 33] = {[(1L << 33) - 1] = 1}; x = a[x];'

refuses 'more than 50000 tokens' '' "$(repeat 'map(x) ' 20000)"
tiled=$'#pragma omp tile sizes(M40)\nfor (int i = 0; i < 9; i++) x++;'
refuses 'expand to too much text' "$tiled" '' "$(repeat '#define M@ M^ + M^\n' 40)"
refuses 'expand to too much text' "$tiled" '' "$(repeat '#define M@ TWICE(M^)\n' 40)
#define TWICE(a) PASTE(a)
#define PASTE(a) a##a"

gives 2 "x = $(repeat '(' 1000) 2 $(repeat ')' 1000);"
gives 4001 "x = x $(repeat '+ x' 4000);"
gives 7 "$(repeat 'if (x == 0) x = 5; else ' 1000) x = 7;"
gives 9 "static int y = 4, z = 5; static int *t[] = {$(repeat '[5000 - @] = &y,' 5000) [7] = &z};
x = *t[6] + *t[7];"

# The end of the stack is met sooner if the user has set a hard limit.
write 'x = f5000(x);' '' "int f0(int a) { return a; } $(repeat 'int f@(int a) { return f^(a) + 1; }' 5000)"
ompicc --devs=cpu -w -fsyntax-only deep.c
(ulimit -s 1024 && fails_with 'deep.c: error: a chain of calls or of types is too long' \
    ompicc --devs=cpu -w -fsyntax-only deep.c)
