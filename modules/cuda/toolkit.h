/* NVRTC, the compiler library of a CUDA toolkit, opened at run time. */
#pragma once

#include "cuda/driver.h"

#include <nvrtc.h>

#define TOOLKIT_FUNCTIONS(X)                                                                       \
    X(nvrtcVersion)                                                                                \
    X(nvrtcGetErrorString)                                                                         \
    X(nvrtcGetNumSupportedArchs)                                                                   \
    X(nvrtcGetSupportedArchs)                                                                      \
    X(nvrtcCreateProgram)                                                                          \
    X(nvrtcDestroyProgram)                                                                         \
    X(nvrtcCompileProgram)                                                                         \
    X(nvrtcGetProgramLogSize)                                                                      \
    X(nvrtcGetProgramLog)                                                                          \
    X(nvrtcGetCUBINSize)                                                                           \
    X(nvrtcGetCUBIN)                                                                               \
    X(nvrtcGetPTXSize)                                                                             \
    X(nvrtcGetPTX)

typedef struct {
    TOOLKIT_FUNCTIONS(LIBRARY_POINTER)
    CudaVersion version;
    int *capabilities; /* those that it builds for, ascending: 80 for sm_80 */
    int capability_count;
} Toolkit;

/* Calls a function of NVRTC and turns its result into a status. */
#define TOOLKIT_CALL(toolkit, function, ...)                                                       \
    toolkit_status(toolkit, (toolkit)->function(__VA_ARGS__), #function)

OmpiccStatus toolkit_status(const Toolkit *toolkit, nvrtcResult result, const char *function);

/* Finds a toolkit that builds for a compute capability. For a GPU that is present, its output also
 * suits the driver, and it may be one that knows only older GPUs. */
OmpiccStatus toolkit_choose(int capability, bool for_device, const Toolkit **toolkit);
/* The newest capability that the toolkit builds for, up to `wanted`, or 0. */
int toolkit_nearest(const Toolkit *toolkit, int wanted);
