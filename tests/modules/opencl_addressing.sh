#!/bin/bash
# Each way of addressing and of copying that OpenCL devices have, reached by masking features.
# modules: opencl
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
build_exercise
for mask in fine-svm fine-svm,host-memory svm svm,buffer-address,host-memory; do
    OMPICC_OPENCL_MASK=$mask ./exercise "$PREFIX/lib/ompicc/opencl.so"
done
contains "$(OMPICC_OPENCL_MASK=svm,buffer-address ompiconf --devvinfo=opencl)" "read out by a kernel"
contains "$(OMPICC_OPENCL_MASK=dobles ompiconf --devvinfo=opencl)" "names 'dobles'"
