#!/bin/bash
# CPU devices keep to the job's share of the processors: the threads that run a kernel are counted.
# modules: cpu opencl
needs taskset python3
# shellcheck source=tests/modules/parts/helpers.bash
source "$HERE/parts/helpers.bash"
unset OMP_NUM_THREADS SLURM_CPUS_PER_TASK OMP_PROC_BIND OMP_PLACES "${!POCL_M@}" "${!POCL_CPU@}"

# first_cpu MEMBER COMMAND-PREFIX...: that member of the module's first CPU device.
first_cpu() {
    "${@:2}" ompiconf --json="$MODULE" | python3 -c '
import json, sys
print(*[d[sys.argv[1]] for d in json.load(sys.stdin)["devices"] if d["kind"] == "cpu"][:1])' "$1"
}

OMP_DEFAULT_DEVICE=$(first_cpu number env)
export OMP_DEFAULT_DEVICE
[[ $OMP_DEFAULT_DEVICE ]] || skip "there is no CPU device"
all=$(first_cpu compute_units env)
((all > 1)) || skip "there is only one processor"
ompicc --devs="$MODULE" -O1 "$HERE/parts/busy_threads.c"

(($(OMP_NUM_THREADS=2 ./a.out) == 2))
prints 1 env OMP_NUM_THREADS=1,4 ./a.out
prints 1 env SLURM_CPUS_PER_TASK=1 POCL_MAX_PTHREAD_COUNT= POCL_CPU_MAX_CU_COUNT= ./a.out
prints 1 taskset -c "$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')" ./a.out
prints "$all" first_cpu compute_units env OMP_NUM_THREADS=9999
prints "$all" first_cpu compute_units env OMP_NUM_THREADS=many
# The host's OpenMP library binds the first thread to one processor; the job still has them all.
prints "$all" first_cpu compute_units env OMP_PROC_BIND=true LD_PRELOAD=libgomp.so.1

if [[ $(first_cpu details env) == *"Portable Computing Language"* ]]; then
    for name in POCL_MAX_PTHREAD_COUNT POCL_CPU_MAX_CU_COUNT POCL_MAX_CPU_CU_COUNT; do
        prints 1 env "$name=1" ./a.out
        prints 2 first_cpu compute_units env OMP_NUM_THREADS=1 "$name=2"
    done
    prints 1 env POCL_DEVICES=basic ./a.out
fi

needs_namespaces
limit_group group 1 $((64 << 30))
prints 1 with_folder group /sys/fs/cgroup ./a.out
