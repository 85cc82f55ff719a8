#!/bin/bash
# The sample's job script runs as it is, on a Slurm cluster that exists for this test alone.
# suite: slow
needs slurmctld slurmd sbatch mpicc.openmpi unshare ip
if (($$ != 1)); then
    isolated=(unshare --net --pid --fork --kill-child --mount-proc)
    "${isolated[@]}" true || skip 'this user may not make namespaces'
    BASH_ENV=$ROOT/tests/harness/scenario.bash exec "${isolated[@]}" bash "$0"
fi
# shellcheck source=tests/builds/parts/cluster.bash
source "$HERE/parts/cluster.bash"
start_cluster

OMPI_CC=ompicc mpicc.openmpi --devs=cpu -O2 "$ROOT/samples/mpi/stencil.c" -o stencil
export OMPI_MCA_btl=self,tcp OMPI_MCA_btl_tcp_if_include=lo
timeout 120 sbatch --wait --output=job.out --error=job.err "$ROOT/samples/mpi/stencil.slurm" ||
    same "$(tail job.err ./*.log)" ''
same "$(<job.out)" 'checksum 32668460168'
