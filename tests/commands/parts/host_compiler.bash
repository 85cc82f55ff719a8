# shellcheck shell=bash
# What must hold whichever compiler OMPICC_CC names.
check_host_compiler() {
    local options=(--devs="$MODULE" -O2)
    same "$(ompicc "${options[@]}" -std=c99 -pedantic -Wall -Wextra -Werror -D_FORTIFY_SOURCE=2 \
        "$HERE/parts/sum.c" 2>&1)" ''
    prints 4950 ./a.out
    ompicc "${options[@]}" -I"$ROOT/tests/cases" "$ROOT/tests/cases/core/host-threads-offload.c" -lm
    ./a.out
    [[ $MODULE == cpu ]] || return 0

    ompicc "${options[@]}" -flto -Rpass=openmp-opt "$ROOT"/tests/linking/parts/{main,total,weights}.c
    prints 4841 ./a.out

    ompicc -E "$HERE/parts/sum.c" -o sum.i
    same "$(ompicc "${options[@]}" -Werror -S sum.i 2>&1 && ompicc -Werror sum.s 2>&1)" ''
    prints 4950 ./a.out

    ompicc "${options[@]}" -Wp,-MMD,sum.d -c "$HERE/parts/sum.c" -o sum.o
    same "$(cut -d : -f 1 sum.d | head -n 1)" sum.o

    # These compilers refuse what older ones warn of, unless they are told not to.
    cat "$HERE/parts/sum.c" - >old.c <<<'int old(void) { return undeclared(); }'
    fails_with 'old.c:17:24: error' ompicc "${options[@]}" -c old.c
    contains "$(ompicc "${options[@]}" -Wno-error=implicit-function-declaration -c old.c 2>&1)" \
        'old.c:17:24: warning'
    [[ -e old.o ]]
}
