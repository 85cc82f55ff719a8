# Read by bash before each scenario: any failing command fails the test and names its line.
unset BASH_ENV
set -Eeuo pipefail
trap 'echo "${BASH_SOURCE[0]##*/}:$LINENO: failed: $BASH_COMMAND" >&2' ERR

skip() {
    echo "$*" >&2
    exit 77
}

# needs COMMAND...: skips the test unless each command is installed.
needs() {
    local tool
    for tool; do
        command -v "$tool" >/dev/null || skip "$tool is not installed"
    done
}

# needs_module NAME: skips the test unless the module was built. It need not have a device.
needs_module() {
    [[ -e $PREFIX/lib/ompicc/$1.so ]] || skip "the $1 module is not installed"
}

needs_cxx() {
    [[ -e $PREFIX/libexec/ompicc/ompicc-cxx ]] || skip "ompicc was built without Clang"
}

# same ACTUAL EXPECTED
same() {
    [[ $1 == "$2" ]] && return
    printf 'expected: %s\nbut got:  %s\n' "$2" "$1" >&2
    return 1
}

# prints EXPECTED COMMAND...: the command succeeds, and this is its whole standard output.
prints() {
    local output
    output=$("${@:2}")
    same "$output" "$1"
}

# contains TEXT PART
contains() {
    [[ $1 == *"$2"* ]] && return
    printf 'expected to find: %s\nin: %s\n' "$2" "$1" >&2
    return 1
}

# fails_with PART COMMAND...: the command fails, and says PART.
fails_with() {
    local output
    if output=$("${@:2}" 2>&1); then
        printf 'succeeded, and said: %s\n' "$output" >&2
        return 1
    fi
    contains "$output" "$1"
}

# files_are NAME...: the current folder holds these files and no others.
files_are() {
    same "$(find . -type f -printf '%P\n' | sort)" "$(printf '%s\n' "$@" | sort)"
}
