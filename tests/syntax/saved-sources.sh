#!/bin/bash
# However an editor saved the source, the program is the same and messages point at the right place.

folder="l'été \"chaud\" \\ \$HOME"
mkdir "$folder"

# A byte order mark, CRLF, Latin-1, UTF-8 names, a continued directive, and no final newline.
write_source() {
    printf '\xef\xbb\xbf'
    printf '%b\r\n' \
        '#include <stdio.h>' \
        '#define TWICE(x) (2 * (x))' \
        'int main(void) { /* caf\xe9 */' \
        '    int größe = 0;' \
        "#pragma omp target \\\\" \
        "        map(tofrom: $1)" \
        "\\t/* é */ größe   =  TWICE(sizeof \"\\xe9\") + (unsigned char)\"\\xe9\"[0] + $2;" \
        '    printf("%d\\n", größe);'
    printf '}'
}

write_source größe 1 >"$folder/a b.c"
ompicc --devs="$MODULE" "$folder/a b.c" -o program
prints 238 env OMP_TARGET_OFFLOAD=mandatory ./program

write_source größe grße >"$folder/a b.c"
fails_with "$folder/a b.c:7:68: error: 'grße' is not declared; did you mean 'größe'?" \
    ompicc --devs="$MODULE" -c "$folder/a b.c"

write_source missing 1 >wrong.c
fails_with "wrong.c:6:21: error: 'missing' is not declared
    6 |         map(tofrom: missing)
      |                     ^" ompicc --devs="$MODULE" -c wrong.c

tr -d '\n' <wrong.c >old-mac.c
fails_with "old-mac.c:6:21: error: 'missing' is not declared
    6 |         map(tofrom: missing)" ompicc --devs="$MODULE" -c old-mac.c
