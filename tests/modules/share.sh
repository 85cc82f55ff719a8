#!/bin/bash
# CPU devices keep to the job's share of the processors.
needs taskset
unset OMP_NUM_THREADS SLURM_CPUS_PER_TASK OMP_PROC_BIND OMP_PLACES "${!POCL_M@}" "${!POCL_CPU@}"

# units MODULE COMMAND-PREFIX...
units() {
    "${@:2}" ompiconf --devvinfo="$1" |
        awk -F' : ' '/Platform/ { other = !/Portable/ } /compute units/ && !other { print $2; exit }'
}

all=$(units cpu env)
((all > 1)) || skip "there is only one processor"
first=$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')
same "$(units cpu env OMP_NUM_THREADS=1,4)" 1
same "$(units cpu env OMP_NUM_THREADS=9999)" "$all"
same "$(units cpu env OMP_NUM_THREADS=many)" "$all"
same "$(units cpu env SLURM_CPUS_PER_TASK=1)" 1
same "$(units cpu taskset -c "$first")" 1
# The host's OpenMP library binds the first thread to one processor; the job still has them all.
same "$(units cpu env OMP_PROC_BIND=true LD_PRELOAD=libgomp.so.1)" "$all"

[[ -e $PREFIX/lib/ompicc/opencl.so && $(units opencl env) ]] || exit 0
same "$(units opencl env SLURM_CPUS_PER_TASK=1)" 1
same "$(units opencl taskset -c "$first")" 1
same "$(units opencl env POCL_MAX_CPU_CU_COUNT=1)" 1
same "$(units opencl env OMP_NUM_THREADS=1 POCL_MAX_PTHREAD_COUNT=2)" 2
