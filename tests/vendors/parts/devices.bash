# Has PoCL describe itself as other vendors' devices do, to learn what the module would make for them.
# shellcheck source=tests/modules/parts/helpers.bash
source "$ROOT/tests/modules/parts/helpers.bash"
use_pocl
build_strict_opencl

long_atomics="cl_khr_int64_base_atomics cl_khr_int64_extended_atomics"

# as_device DEVICE COMMAND...
as_device() {
    local said=(CL_DEVICE_TYPE=4 CL_DEVICE_LOCAL_MEM_SIZE=65536 CL_DEVICE_HOST_UNIFIED_MEMORY=0)
    local amd=("CL_PLATFORM_NAME=AMD Accelerated Parallel Processing" CL_DEVICE_VENDOR_ID=0x1002
        "CL_DEVICE_EXTENSIONS=$long_atomics" CL_DEVICE_MAX_WORK_GROUP_SIZE=256)
    local intel=("CL_PLATFORM_NAME=Intel(R) OpenCL Graphics" CL_DEVICE_VENDOR_ID=0x8086
        CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT=1 CL_DEVICE_DOUBLE_FP_CONFIG=0
        "CL_DEVICE_EXTENSIONS=$long_atomics cl_intel_subgroups cl_intel_required_subgroup_size")
    local mesa=(CL_PLATFORM_NAME=rusticl CL_DEVICE_SVM_CAPABILITIES=0
        CL_DEVICE_MAX_PARAMETER_SIZE=4096 CL_DEVICE_EXTENSIONS=cl_khr_subgroup_shuffle)
    case $1 in
    gfx*)
        said+=("${amd[@]}" "CL_DEVICE_NAME=$1" "CL_DRIVER_VERSION=3581.0 (HSA1.1,LC)"
            "CL_DEVICE_VERSION=OpenCL 2.0" "CL_DEVICE_OPENCL_C_VERSION=OpenCL C 2.0")
        ;;
    tonga) said+=("${amd[@]}" CL_DEVICE_NAME=Tonga "CL_DEVICE_VERSION=OpenCL 1.2 AMD-APP") ;;
    xe) said+=("${intel[@]}") ;;
    radeonsi) said+=("${mesa[@]}" CL_DEVICE_VENDOR_ID=0x1002) ;;
    iris) said+=("${mesa[@]}" CL_DEVICE_VENDOR_ID=0x8086) ;;
    pascal) said+=("CL_PLATFORM_NAME=NVIDIA CUDA" CL_DEVICE_VENDOR_ID=0x10de) ;;
    pocl-cuda) said+=(CL_DEVICE_VENDOR_ID=0x10de "CL_DEVICE_EXTENSIONS=$long_atomics") ;;
    esac
    env LD_PRELOAD="$PWD/strict.so" "${said[@]}" "${@:2}"
}

# detail DEVICE LABEL: that line of its description.
detail() {
    as_device "$1" ompiconf --devvinfo=opencl | sed -n "s/^ *$2 *: //p"
}

# write_kernels FOLDER SHOWN SOURCE...: the sources' distinct kernels, as `--show=SHOWN` makes them.
write_kernels() {
    local source
    mkdir -p "$1"
    for source in "${@:3}"; do
        ompicc --devs=opencl --nolineno --devopt --show="$2" -O2 -w -I"$ROOT/tests/cases" \
            -I"$ROOT/benchmarks/workloads" -c "$source" -o "$1/$(basename "$source" .c).o"
    done
    md5sum "$1"/*.cl | sort | awk 'seen[$1]++ { print $2 }' | xargs --no-run-if-empty rm
}

# Of the acceptance cases; and those whose tiles must stay in registers.
# shellcheck disable=SC2034
cases=("$ROOT"/tests/cases/{core,language,openmp,vendors}/*.c)
tiled_floats=("$ROOT"/benchmarks/loops/{sgemm,gemm_nt,gemm_ikj}.c)
# shellcheck disable=SC2034
tiled=("${tiled_floats[@]}" "$ROOT"/benchmarks/loops/{dgemm,syrk,gemv}.c)
