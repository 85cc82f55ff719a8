/* Compiles CUDA source with NVRTC, which needs neither a driver nor a GPU. The result is a cubin,
 * but a GPU that is newer than the toolkit gets PTX, which its driver finishes. */
#include "cuda/cuda_module.h"

#include "common/failure.h"
#include "cuda/toolkit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OPTIONS = 6, FIRST_WITH_MODERN_CXX = 12, LARGEST_CAPABILITY = 9999 };

typedef struct {
    const Toolkit *toolkit;
    char option[64];
    bool is_ptx;
} Target;

/* Targets for one GPU alone, "a", came with sm_90, and those for a family, "f", with sm_100. */
static bool is_valid_suffix(long capability, const char *suffix)
{
    return !*suffix || (strcmp(suffix, "a") == 0 && capability >= 90) ||
           (strcmp(suffix, "f") == 0 && capability >= 100);
}

static OmpiccStatus choose_target(const char *architecture, bool for_device, Target *target)
{
    char *suffix = NULL;
    long wanted = strncmp(architecture, "sm_", 3) == 0 ? strtol(architecture + 3, &suffix, 10) : 0;
    if (wanted <= 0 || wanted > LARGEST_CAPABILITY || !is_valid_suffix(wanted, suffix))
        return failure(OMPICC_UNSUPPORTED, "'%s' is not an architecture like sm_80", architecture);
    TRY(toolkit_choose((int)wanted, for_device, &target->toolkit));
    int nearest = toolkit_nearest(target->toolkit, (int)wanted);
    target->is_ptx = nearest != wanted;
    snprintf(target->option, sizeof target->option, "--gpu-architecture=%s_%d%s",
             target->is_ptx ? "compute" : "sm", nearest, suffix);
    return OMPICC_OK;
}

static OmpiccStatus report_log(const Toolkit *toolkit, nvrtcProgram program)
{
    size_t size;
    TRY(TOOLKIT_CALL(toolkit, nvrtcGetProgramLogSize, program, &size));
    char *log = calloc(size + 1, 1);
    if (!log)
        return failure_of_host_memory();
    OmpiccStatus status = TOOLKIT_CALL(toolkit, nvrtcGetProgramLog, program, log);
    if (status == OMPICC_OK)
        status = failure(OMPICC_REJECTED, "%s", log);
    free(log);
    return status;
}

static OmpiccStatus build(nvrtcProgram program, const OmpiccSource *source, const Target *target)
{
    const Toolkit *toolkit = target->toolkit;
    const char *options[MOST_OPTIONS];
    int count = 0;
    options[count++] = target->option;
    options[count++] = "--disable-warnings";
    /* The default of CUDA 11 is a C++ without `alignas`. */
    if (toolkit->version.major < FIRST_WITH_MODERN_CXX)
        options[count++] = "--std=c++14";
    if (source->flags & OMPICC_COMPILE_FAST_MATH)
        options[count++] = "--use_fast_math";
    if (source->flags & OMPICC_COMPILE_NO_CONTRACTION)
        options[count++] = "--fmad=false";
    if (source->flags & OMPICC_COMPILE_FOR_DEBUGGER)
        options[count++] = "--device-debug";
    else if (source->flags & OMPICC_COMPILE_LINE_INFORMATION)
        options[count++] = "--generate-line-info";
    nvrtcResult result = toolkit->nvrtcCompileProgram(program, count, options);
    if (result == NVRTC_ERROR_COMPILATION)
        return report_log(toolkit, program);
    /* A toolkit may know sm_90, but not yet sm_90a. */
    if (result == NVRTC_ERROR_INVALID_OPTION)
        return failure(OMPICC_UNSUPPORTED, "the CUDA %d.%d toolkit refuses %s",
                       toolkit->version.major, toolkit->version.minor, target->option);
    return toolkit_status(toolkit, result, "nvrtcCompileProgram");
}

static OmpiccStatus take_binary(nvrtcProgram program, const Target *target, OmpiccBinary *binary)
{
    const Toolkit *toolkit = target->toolkit;
    size_t size;
    TRY(target->is_ptx ? TOOLKIT_CALL(toolkit, nvrtcGetPTXSize, program, &size)
                       : TOOLKIT_CALL(toolkit, nvrtcGetCUBINSize, program, &size));
    char *bytes = malloc(size);
    if (!bytes)
        return failure_of_host_memory();
    OmpiccStatus status = target->is_ptx ? TOOLKIT_CALL(toolkit, nvrtcGetPTX, program, bytes)
                                         : TOOLKIT_CALL(toolkit, nvrtcGetCUBIN, program, bytes);
    if (status == OMPICC_OK)
        *binary = (OmpiccBinary){bytes, size};
    else
        free(bytes);
    return status;
}

OmpiccStatus compiler_compile(OmpiccModuleDevice *device, const OmpiccSource *source,
                              OmpiccBinary *binary)
{
    Target target;
    nvrtcProgram program;
    TRY(choose_target(device ? device->architecture : source->architecture, device, &target));
    TRY(TOOLKIT_CALL(target.toolkit, nvrtcCreateProgram, &program, source->text, source->name, 0,
                     NULL, NULL));
    OmpiccStatus status = build(program, source, &target);
    if (status == OMPICC_OK)
        status = take_binary(program, &target, binary);
    target.toolkit->nvrtcDestroyProgram(&program);
    return status;
}
