# Helpers that build the programs and libraries of this folder.
build_exercise() {
    cc -O1 -I"$ROOT/runtime/include" "$HERE/parts/exercise.c" -o exercise -pthread -ldl
}

# After this, programs find the stand-in for the CUDA driver.
use_cuda_stand_in() {
    cc -shared -fPIC "$HERE/parts/stand_in_cuda.c" -o libcuda.so.1
    export LD_LIBRARY_PATH=$PWD
}

build_opencl_stand_in() {
    cc -shared -fPIC "$HERE/parts/stand_in_opencl.c" -o stand_in.so -ldl
}

# fail_each_call COMMAND...: fails each vendor call that the command makes in turn. Every run must
# print "right", or stop with a message of ours and a status that is not a signal's.
fail_each_call() {
    local number=0 name status
    rm -f calls
    "$@" >/dev/null
    prints right env STAND_IN_LOG=calls "$@"
    while read -r name; do
        number=$((number + 1))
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
    ((number > 20))
}
