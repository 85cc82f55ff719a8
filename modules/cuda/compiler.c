/* Compiles CUDA source with NVRTC. That library is large, belongs to the toolkit and is often
 * missing on compute nodes, so it is opened only when there is something to compile. It needs
 * neither a driver nor a GPU. */
#include "cuda/cuda_module.h"

#include "common/failure.h"

#include <limits.h>
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NVRTC_FUNCTIONS(X)                                                                         \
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

#define NVRTC_CALL(function, ...) nvrtc_status(nvrtc.function(__VA_ARGS__), #function)

enum { OLDEST_MAJOR = 11, MOST_ARCHITECTURES = 128, MOST_FIXED_OPTIONS = 5 };

static struct {
    NVRTC_FUNCTIONS(LIBRARY_POINTER)
} nvrtc;

static pthread_once_t searched = PTHREAD_ONCE_INIT;
static bool found;

static OmpiccStatus nvrtc_status(nvrtcResult result, const char *function)
{
    if (result == NVRTC_SUCCESS)
        return OMPICC_OK;
    return failure(OMPICC_FAILED, "%s gave %s", function, nvrtc.nvrtcGetErrorString(result));
}

static bool open_at(const char *folder, int major)
{
#define SYMBOL(name) LIBRARY_SYMBOL(nvrtc, name)
    static const LibrarySymbol symbols[] = {NVRTC_FUNCTIONS(SYMBOL)};
#undef SYMBOL
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%slibnvrtc.so.%d%s", folder, major, major == 11 ? ".2" : "");
    return library_open(path, symbols, COUNT_OF(symbols), COUNT_OF(symbols)) == OMPICC_OK;
}

static bool open_in_toolkit(const char *toolkit, int major)
{
    static const char *const subfolders[] = {"lib64", "lib"};
    for (size_t i = 0; toolkit && *toolkit && i < COUNT_OF(subfolders); i++) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s/%s/", toolkit, subfolders[i]);
        if (open_at(folder, major))
            return true;
    }
    return false;
}

static bool open_version(int major)
{
    return open_in_toolkit(getenv("CUDA_HOME"), major) ||
           open_in_toolkit(getenv("CUDA_PATH"), major) || open_at("", major) ||
           open_in_toolkit(OMPICC_CUDA_TOOLKIT, major) ||
           open_in_toolkit("/usr/local/cuda", major) || open_in_toolkit("/opt/cuda", major);
}

/* A driver loads the output of its own major version and of older ones, so those come first. */
static void search(void)
{
    int newest = CUDA_VERSION / 1000 + 1;
    int preferred = driver_version() ? driver_version() / 1000 : CUDA_VERSION / 1000;
    for (int major = preferred; !found && major >= OLDEST_MAJOR; major--)
        found = open_version(major);
    for (int major = preferred + 1; !found && major <= newest; major++)
        found = open_version(major);
}

/* The newest architecture that NVRTC knows, up to `wanted`, or 0. */
static OmpiccStatus find_nearest(int wanted, int *nearest)
{
    int count, known[MOST_ARCHITECTURES];
    TRY(NVRTC_CALL(nvrtcGetNumSupportedArchs, &count));
    if (count > MOST_ARCHITECTURES)
        return failure(OMPICC_FAILED, "NVRTC lists %d architectures", count);
    TRY(NVRTC_CALL(nvrtcGetSupportedArchs, known));
    *nearest = 0;
    for (int i = 0; i < count; i++)
        if (known[i] <= wanted && known[i] > *nearest)
            *nearest = known[i];
    return OMPICC_OK;
}

typedef struct {
    char option[64];
    bool is_ptx;
} Target;

/* A GPU that is newer than the toolkit gets PTX, which its driver finishes. */
static OmpiccStatus choose_target(const char *architecture, bool for_device, Target *target)
{
    char *suffix = NULL;
    int wanted = 0, nearest = 0, major, minor;
    if (strncmp(architecture, "sm_", 3) == 0)
        wanted = (int)strtol(architecture + 3, &suffix, 10);
    if (wanted <= 0 || (*suffix && strcmp(suffix, "a") != 0 && strcmp(suffix, "f") != 0))
        return failure(OMPICC_UNSUPPORTED, "'%s' is not an architecture like sm_80", architecture);
    TRY(find_nearest(wanted, &nearest));
    target->is_ptx = nearest != wanted;
    if (target->is_ptx && (!for_device || !nearest)) {
        TRY(NVRTC_CALL(nvrtcVersion, &major, &minor));
        return failure(OMPICC_UNSUPPORTED, "the CUDA %d.%d toolkit cannot build for %s", major,
                       minor, architecture);
    }
    snprintf(target->option, sizeof target->option, "--gpu-architecture=%s_%d%s",
             target->is_ptx ? "compute" : "sm", nearest, suffix);
    return OMPICC_OK;
}

static OmpiccStatus report_log(nvrtcProgram program)
{
    size_t size;
    TRY(NVRTC_CALL(nvrtcGetProgramLogSize, program, &size));
    char *log = calloc(size + 1, 1);
    if (!log)
        return failure_of_host_memory();
    OmpiccStatus status = NVRTC_CALL(nvrtcGetProgramLog, program, log);
    if (status == OMPICC_OK)
        status = failure(OMPICC_REJECTED, "%s", log);
    free(log);
    return status;
}

static OmpiccStatus build(nvrtcProgram program, const OmpiccSource *source, const Target *target)
{
    const char *options[MOST_FIXED_OPTIONS + 2 * source->define_count];
    int count = 0;
    options[count++] = target->option;
    options[count++] = "--disable-warnings";
    if (source->flags & OMPICC_COMPILE_FAST_MATH)
        options[count++] = "--use_fast_math";
    if (source->flags & OMPICC_COMPILE_NO_CONTRACTION)
        options[count++] = "--fmad=false";
    if (source->flags & OMPICC_COMPILE_LINE_INFORMATION)
        options[count++] = "--generate-line-info";
    for (size_t i = 0; i < source->define_count; i++) {
        options[count++] = "-D";
        options[count++] = source->defines[i];
    }
    nvrtcResult result = nvrtc.nvrtcCompileProgram(program, count, options);
    if (result == NVRTC_ERROR_COMPILATION || result == NVRTC_ERROR_INVALID_OPTION)
        return report_log(program);
    return nvrtc_status(result, "nvrtcCompileProgram");
}

static OmpiccStatus take_binary(nvrtcProgram program, bool is_ptx, OmpiccBinary *binary)
{
    size_t size;
    TRY(is_ptx ? NVRTC_CALL(nvrtcGetPTXSize, program, &size)
               : NVRTC_CALL(nvrtcGetCUBINSize, program, &size));
    char *bytes = malloc(size);
    if (!bytes)
        return failure_of_host_memory();
    OmpiccStatus status = is_ptx ? NVRTC_CALL(nvrtcGetPTX, program, bytes)
                                 : NVRTC_CALL(nvrtcGetCUBIN, program, bytes);
    if (status == OMPICC_OK)
        *binary = (OmpiccBinary){bytes, size};
    else
        free(bytes);
    return status;
}

OmpiccStatus compiler_compile(OmpiccModuleDevice *device, const OmpiccSource *source,
                              OmpiccBinary *binary)
{
    pthread_once(&searched, search);
    if (!found)
        return failure(OMPICC_UNSUPPORTED, "the CUDA toolkit's compiler library, libnvrtc, was not "
                                           "found; set CUDA_HOME to the toolkit's folder");
    Target target;
    nvrtcProgram program;
    TRY(choose_target(device ? device->architecture : source->architecture, device, &target));
    TRY(NVRTC_CALL(nvrtcCreateProgram, &program, source->text, source->name, 0, NULL, NULL));
    OmpiccStatus status = build(program, source, &target);
    if (status == OMPICC_OK)
        status = take_binary(program, target.is_ptx, binary);
    nvrtc.nvrtcDestroyProgram(&program);
    return status;
}
