#!/bin/bash
# Build on the login node, for the GPUs of the compute nodes:
#     OMPI_CC=ompicc mpicc -O2 --devopt --arch=sm_80,sm_90 stencil.c -o stencil
# Then: sbatch stencil.slurm
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=8
#SBATCH --time=5

# Each rank takes one of its node's GPUs, and stops if it finds no device.
export OMPICC_DEVICES=local-rank
export OMP_TARGET_OFFLOAD=mandatory

# Some releases of Slurm do not hand the count of cores on to srun.
srun --cpus-per-task="$SLURM_CPUS_PER_TASK" ./stencil
