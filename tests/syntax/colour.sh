#!/bin/bash
# Messages have colour on a terminal, unless the user says otherwise, and a caret under their place.

printf 'void f(int x) {\n#pragma omp target\n\tx = /* 温度 é */ y;\n}\n' >wrong.c
plain=$'wrong.c:3:22: error: \'y\' is not declared
    3 | \tx = /* 温度 é */ y;
      | \t                 ^'
coloured=$'\e[1mwrong.c:3:22:\e[0m \e[1;31merror:\e[0m \'y\' is not declared'

on_terminal() {
    python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$@" </dev/null | tr -d '\r'
}

unset NO_COLOR
export TERM=xterm
compile=(ompicc --devs=cpu -c wrong.c)
same "$("${compile[@]}" 2>&1)" "$plain"
contains "$(on_terminal "${compile[@]}")" "$coloured"
prints "$plain" on_terminal env NO_COLOR=1 "${compile[@]}"
prints "$plain" on_terminal env TERM=dumb "${compile[@]}"
prints "$plain" on_terminal "${compile[@]}" -fdiagnostics-color=never
fails_with "$coloured" "${compile[@]}" -fdiagnostics-color=always
