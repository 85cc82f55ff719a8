#!/bin/bash
# The forms of ompiconf's output that scripts read.
needs python3
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
prints "MODULE [cpu] provides device(s) : 0" ompiconf --devinfo=cpu
prints "MODULE [cpu] provides device(s) : 0" env OMPICC_DEVICES=cpu ompiconf --devinfo
fails_with "'metal' is not an installed module; choose from" ompiconf --devinfo=cpu,metal
fails_with "unknown option '--devices'" ompiconf --devices
contains "$(ompiconf --devvinfo=cpu)" $'MODULE [cpu]:\nAvailable devices : 1\n\ndevice id < 0 > {\n'

if [[ -e $PREFIX/lib/ompicc/opencl.so && $(ompiconf --devinfo=opencl) ]]; then
    for label in "Vendor device driver" "OpenCL ver. (platform)" "OpenCL ver. (compiler)" \
        "Max workgroup size" "Fine grain system SVM" 'Supports "double" type'; do
        contains "$(ompiconf --devvinfo=opencl)" "  $label "
    done
fi

[[ -e $PREFIX/lib/ompicc/cuda.so ]] || exit 0
use_cuda_stand_in
prints $'MODULE [cuda] provides device(s) : 0\nMODULE [cpu] provides device(s) : 1' \
    ompiconf --devinfo=cpu,cuda
ompiconf --json=cuda,cpu | python3 -c '
import json, sys
gpu, cpu = json.load(sys.stdin)["devices"]
assert (gpu["name"], gpu["architecture"]) == ("Stand-in \"GPU\" \xe9", "sm_80"), gpu
assert (cpu["number"], cpu["module"], cpu["kind"]) == (1, "cpu", "cpu"), cpu'
