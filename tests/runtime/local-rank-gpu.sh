#!/bin/bash
# On a real GPU that cuda and opencl both see, each rank gets one device, and CUDA_VISIBLE_DEVICES
# hides it from both.
# modules: cuda
cat >which.c <<'END'
#include <omp.h>
#include <stdio.h>
int main(void)
{
    int on_host = 1;
#pragma omp target map(from: on_host)
    on_host = omp_is_initial_device();
    omp_interop_t object = omp_interop_none;
#pragma omp interop init(target: object)
    const char *vendor = omp_get_interop_str(object, omp_ipr_vendor_name, NULL);
    const char *library = omp_get_interop_str(object, omp_ipr_fr_name, NULL);
    printf("%d %s %s\n", omp_get_num_devices(), library ? library : "cpu", vendor ? vendor : "");
    return on_host;
}
END
ompicc --devopt --no-prebuild which.c -o which
visible=${CUDA_VISIBLE_DEVICES-0}
export CUDA_VISIBLE_DEVICES=${visible%%,*} OMPICC_DEVICES=local-rank

for rank in 0 1 2; do
    SLURM_LOCALID=$rank prints "1 cuda_driver nvidia" ./which
done
OMPICC_DEVICES=cuda prints "1 cuda_driver nvidia" ./which
if [[ $(ompiconf --devinfo=opencl) == *NVIDIA* ]]; then
    contains "$(OMPICC_DEVICES=opencl,local-rank SLURM_LOCALID=1 ./which)" "1 opencl NVIDIA"
fi

hidden=$(CUDA_VISIBLE_DEVICES='' SLURM_LOCALID=1 ./which)
[[ $hidden == "1 "* && ${hidden,,} != *nvidia* ]] || same "$hidden" "one CPU device"
CUDA_VISIBLE_DEVICES='' OMPICC_DEVICES=cuda fails_with CUDA_VISIBLE_DEVICES ./which
