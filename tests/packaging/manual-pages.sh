#!/bin/bash
# The manual pages name every long option that --help does.
needs man groff
for command in ompicc ompiconf; do
    page=$(MANWIDTH=200 LC_ALL=C man --warnings -M "$PREFIX/share/man" "$command" 2>&1)
    [[ $page != *warning:* ]]
    for option in $("$command" --help | grep -oE -- '--[a-z-]+' | grep -vE 'help|version'); do
        contains "$page" "$option"
    done
done
