# Helpers that build the programs and libraries of this folder.
build_exercise() {
    cc -O1 -I"$ROOT/runtime/include" "$HERE/parts/exercise.c" -o exercise -pthread -ldl
}

# After this, programs find the stand-in for the CUDA driver.
use_cuda_stand_in() {
    cc -shared -fPIC "$HERE/parts/stand_in_cuda.c" -o libcuda.so.1
    export LD_LIBRARY_PATH=$PWD
}

# build_toolkit FOLDER MAJOR CAPABILITIES: a stand-in for a CUDA toolkit.
build_toolkit() {
    mkdir -p "$1/lib64"
    cc -shared -fPIC -DMAJOR="$2" -DKNOWN="$3" "$HERE/parts/stand_in_nvrtc.c" \
        -o "$1/lib64/libnvrtc.so.$2"
}

# After this, PoCL is the only OpenCL platform.
use_pocl() {
    local file
    file=$(grep -ls pocl "${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}"/*.icd) || skip "PoCL is missing"
    mkdir vendors
    cp "${file%%$'\n'*}" vendors/pocl.icd
    export OCL_ICD_VENDORS=$PWD/vendors
    unset OCL_ICD_FILENAMES
}

build_strict_opencl() {
    cc -shared -fPIC -D_GNU_SOURCE "$ROOT/tests/modules/parts/strict_opencl.c" -o strict.so \
        -Wl,--no-as-needed -l:libOpenCL.so.1 -ldl
}

needs_namespaces() {
    unshare -rm mount --bind . . 2>/dev/null || skip "a user may not make mount namespaces here"
}

# with_folder FOLDER PLACE COMMAND...: the command alone sees FOLDER at PLACE.
with_folder() {
    # shellcheck disable=SC2016
    unshare -rm sh -c 'mount --rbind "$0" "$1" && shift && exec "$@"' "$@"
}

# limit_group FOLDER PROCESSORS BYTES: fills a stand-in for /sys/fs/cgroup, in both versions.
limit_group() {
    mkdir -p "$1/cpu" "$1/memory"
    echo "${2}00000 100000" >"$1/cpu.max"
    echo "${2}00000" >"$1/cpu/cpu.cfs_quota_us"
    echo 100000 >"$1/cpu/cpu.cfs_period_us"
    echo "$3" | tee "$1/memory.max" >"$1/memory/memory.limit_in_bytes"
}

build_opencl_stand_in() {
    cc -shared -fPIC "$HERE/parts/stand_in_opencl.c" -o stand_in.so -ldl
}

# fail_each_call COMMAND...: fails each vendor call that the command makes in turn. Every run must
# print "right", or stop with a message of ours and a status that is not a signal's. The calls are
# added to the file `failed`. Those that match the pattern REPETITIVE are left out if they are there.
fail_each_call() {
    local number=0 name status
    rm -f calls
    "$@" >/dev/null
    prints right env STAND_IN_LOG=calls "$@"
    while read -r name; do
        number=$((number + 1))
        if [[ $name =~ ^(${REPETITIVE:-})$ ]] && grep -qsx "$name" failed; then
            continue
        fi
        echo "$name" >>failed
        status=0
        STAND_IN_FAIL=$number timeout 60 "$@" >output 2>errors </dev/null || status=$?
        if ((status == 0)) && [[ $(<output) == right ]]; then
            continue
        fi
        if ((status == 1)) && [[ ! -s output ]] && grep -q 'error: ' errors; then
            continue
        fi
        echo "with call $number, $name, failing: status $status, $(cat output errors)" >&2
        return 1
    done <calls
}

# fail_first_calls "FUNCTION..." COMMAND...: fails the first call of each function, if there is one.
# The command must get over it, or stop and name it.
fail_first_calls() {
    local name status
    for name in $1; do
        rm -f calls
        status=0
        STAND_IN_FAIL=$name STAND_IN_LOG=calls "${@:2}" >output 2>&1 || status=$?
        ((status <= 1))
        ((status == 0)) || contains "$(<output)" "${name%_v2} gave"
        grep -x "$name" calls >>failed || true
    done
}

# never_failed HEADER: the functions that a module lists in HEADER, but that are not in `failed`.
never_failed() {
    sed -n 's/^ *X(\([a-zA-Z]*\)).*/\1/p' "$ROOT/modules/$1" |
        grep -vxFf <(sed 's/_v2$//' failed) | xargs || true
}
