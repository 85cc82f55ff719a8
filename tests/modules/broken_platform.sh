#!/bin/bash
# A platform that does not load, answer or open leaves the next one usable, and is named.
# modules: opencl
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
use_pocl
build_opencl_stand_in
ompicc --devs=opencl -DCOMPUTES=1 "$HERE/parts/round_trip.c"
twins=(env LD_PRELOAD=./stand_in.so STAND_IN_TWINS=1)
prints right "${twins[@]}" STAND_IN_FAIL=clGetDeviceIDs ./a.out
prints right "${twins[@]}" STAND_IN_FAIL=clGetDeviceInfo ./a.out
contains "$("${twins[@]}" STAND_IN_FAIL=clGetDeviceIDs ompiconf --json=opencl)" \
    '"device_count": 1, "problem": "the platform'
fails_with "clCreateContext gave" "${twins[@]}" STAND_IN_FAIL=clCreateContext ./a.out
fails_with "clGetPlatformIDs gave CL_OUT_OF_RESOURCES" \
    env LD_PRELOAD=./stand_in.so STAND_IN_FAIL=clGetPlatformIDs ./a.out

echo libgone.so.1 >vendors/gone.icd
echo libm.so.6 >vendors/other.icd
: >vendors/empty.icd
prints right ./a.out

echo 'void abort(void); __attribute__((constructor)) void start(void) { abort(); }' |
    cc -shared -fPIC -xc - -o libcrash.so
echo "$PWD/libcrash.so" >vendors/crash.icd
ulimit -c 0
report=$(ompiconf --doctor=opencl) && exit 1
contains "$report" "gone.icd names does not load: libgone.so.1: cannot open"
contains "$report" "empty.icd names does not load: the file is empty"
contains "$report" "crash.icd names, crashes or hangs"
contains "$report" "a small kernel ran on it"
