#!/bin/bash
# Whichever call of the CUDA driver or of NVRTC fails, and whichever queued command, the result is
# right or the program says why it stops.
needs_module cuda
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
use_cuda_stand_in
build_toolkit toolkit 16 80
export CUDA_HOME=$PWD/toolkit OMPICC_CACHE_DIR=$PWD/cache
ompicc --devs=cuda --devopt --no-prebuild -DCOMPUTES=0 "$HERE/parts/round_trip.c"
fail_each_call env OMP_NUM_THREADS=2 ./a.out

fails_with "round_trip.c:15" env STAND_IN_FAIL=cuLaunchKernel ./a.out
fails_with "cuInit gave CUDA_ERROR_UNKNOWN" env STAND_IN_FAIL=cuInit ./a.out
fails_with "finds a bad access" env STAND_IN_FAIL=command ./a.out
fails_with "exclusive mode" env STAND_IN_FAIL=cuDevicePrimaryCtxRetain STAND_IN_RESULT=46 ./a.out

# The two stand-ins count apart, so NVRTC's calls fail by name. Nothing is cached from here on.
export OMPICC_CACHE_DIR=/dev/null TMPDIR=$PWD
# stops_at FUNCTION VARIABLE...
stops_at() {
    fails_with "$1 gave NVRTC_ERROR_INTERNAL_ERROR" env STAND_IN_FAIL="$1" "${@:2}" ./a.out
    echo "$1" >>failed
}
for name in CreateProgram CompileProgram GetCUBINSize GetCUBIN; do stops_at nvrtc$name; done
for name in GetPTXSize GetPTX; do stops_at nvrtc$name STAND_IN_CAPABILITY=990; done
for name in GetProgramLogSize GetProgramLog; do stops_at nvrtc$name STAND_IN_REJECT=1; done
fails_with "a fault in ompicc" env STAND_IN_REJECT=1 ./a.out
grep -q "what the stand-in wrote" ompicc-rejected-*
# A toolkit that cannot say what it is gives way to the next.
for name in Version GetNumSupportedArchs GetSupportedArchs DestroyProgram; do
    outcome=$(STAND_IN_FAIL=nvrtc$name ./a.out 2>&1) || contains "$outcome" "error: "
    [[ $outcome == right || $outcome == *libnvrtc* ]]
    echo nvrtc$name >>failed
done

prints nvrtcGetErrorString never_failed cuda/toolkit.h

# The rest are for the end of a queue's or a kernel's life, or only word an error.
build_exercise
fail_first_calls "cuStreamDestroy_v2 cuMemFreeHost cuGetErrorString" \
    ./exercise "$PREFIX/lib/ompicc/cuda.so" --no-kernel
ompicc --devs=cuda --devopt --no-prebuild -DCOMPUTES=0 -shared -fPIC -o plugin.so \
    "$HERE/parts/round_trip.c"
cat >host.c <<'END'
#include <dlfcn.h>
int main(void)
{
    void *plugin = dlopen("./plugin.so", RTLD_NOW);
    ((int (*)(void))dlsym(plugin, "main"))();
    return dlclose(plugin);
}
END
cc host.c -o host -ldl
fail_first_calls cuModuleUnload ./host
# The stand-in cannot reach pinned memory, so nothing is pinned.
prints "cuGetErrorName cuMemHostRegister cuMemHostUnregister" never_failed cuda/driver.h
