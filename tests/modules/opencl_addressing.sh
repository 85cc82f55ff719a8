#!/bin/bash
# Each way of addressing and of copying that OpenCL devices have, reached by masking features.
# modules: opencl
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
build_exercise
for mask in fine-svm fine-svm,host-memory svm svm,buffer-address,host-memory; do
    OMPICC_OPENCL_MASK=$mask ./exercise "$PREFIX/lib/ompicc/opencl.so"
done
# A GPU may refuse to map host memory.
build_opencl_stand_in
OMPICC_OPENCL_MASK=fine-svm,host-memory fail_first_calls \
    "clGetExtensionFunctionAddressForPlatform clEnqueueMapBuffer" \
    env LD_PRELOAD=./stand_in.so ./exercise "$PREFIX/lib/ompicc/opencl.so"
contains "$(OMPICC_OPENCL_MASK=svm,buffer-address ompiconf --devvinfo=opencl)" "read out by a kernel"
contains "$(OMPICC_OPENCL_MASK=dobles ompiconf --devvinfo=opencl)" "names 'dobles'"
