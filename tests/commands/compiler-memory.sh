#!/bin/bash
# With the vendor's compiler left out, no process of a build needs more than 50 MB.
needs_module opencl
kilobytes=$(python3 -c '
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)' \
    ompicc --devs=opencl --devopt --no-prebuild -O2 "$ROOT/benchmarks/workloads/cg.c" -lm)
echo "the largest process took $kilobytes kB"
((kilobytes < 50000))
