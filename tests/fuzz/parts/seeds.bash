# write_seeds FOLDER TESTS...: preprocesses the short programs under TESTS, without their headers.
# Their own macros stay defined, for the compiler to expand in directives.
write_seeds() {
    local prelude source
    prelude=$(dirname "${BASH_SOURCE[0]}")/prelude.h
    mkdir -p "$1"
    find "${@:2}" -name '*.c' -not -path '*/unit/*' -not -path '*/fuzz/parts/*' -size -12 |
        while read -r source; do
            {
                grep '^#define.*[^\]$' "$source" || true
                grep -v '^#include' "$source" | cc -E -P -w -nostdinc -include "$prelude" - || true
            } >"$1/$(basename "$source")" 2>/dev/null
        done
}
