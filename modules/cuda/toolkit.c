/* A cluster has several toolkits, and not all of them fit: a new one has dropped old GPUs, and a
 * driver refuses the output of a later major version than its own. So we look in each place for
 * each major version, the user's choice and the newest first, and stop at the first that fits.
 * NVRTC is large, so a library is opened only when the search gets to it. */
#include "cuda/toolkit.h"

#include "common/failure.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { NEWEST_MAJOR = 16, OLDEST_MAJOR = 11, MAJOR_COUNT = NEWEST_MAJOR - OLDEST_MAJOR + 1 };

/* A place with neither member is the library path. */
static const struct {
    const char *variable, *folder;
} places[] = {
    {.variable = "CUDA_HOME"},       {.variable = "CUDA_PATH"},     {NULL, NULL},
    {.folder = OMPICC_CUDA_TOOLKIT}, {.folder = "/usr/local/cuda"}, {.folder = "/opt/cuda"},
};

typedef struct {
    bool is_tried, is_open;
    Toolkit toolkit;
} Candidate;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Candidate candidates[COUNT_OF(places) * MAJOR_COUNT];

OmpiccStatus toolkit_status(const Toolkit *toolkit, nvrtcResult result, const char *function)
{
    if (result == NVRTC_SUCCESS)
        return OMPICC_OK;
    return failure(OMPICC_FAILED, "%s gave %s", function, toolkit->nvrtcGetErrorString(result));
}

static OmpiccStatus read_abilities(Toolkit *toolkit)
{
    TRY(TOOLKIT_CALL(toolkit, nvrtcVersion, &toolkit->version.major, &toolkit->version.minor));
    TRY(TOOLKIT_CALL(toolkit, nvrtcGetNumSupportedArchs, &toolkit->capability_count));
    toolkit->capabilities = calloc((size_t)toolkit->capability_count, sizeof(int));
    if (!toolkit->capabilities)
        return failure_of_host_memory();
    return TOOLKIT_CALL(toolkit, nvrtcGetSupportedArchs, toolkit->capabilities);
}

/* `folder` is empty, or ends in a slash. */
static OmpiccStatus open_in_folder(Toolkit *toolkit, const char *folder, int major)
{
#define SYMBOL(name) LIBRARY_SYMBOL(*toolkit, name)
    const LibrarySymbol symbols[] = {TOOLKIT_FUNCTIONS(SYMBOL)};
#undef SYMBOL
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%slibnvrtc.so.%d%s", folder, major, major == 11 ? ".2" : "");
    TRY(library_open(path, symbols, COUNT_OF(symbols), COUNT_OF(symbols)));
    TRY(read_abilities(toolkit));
    /* NVRTC asks for its other half by name, and does not look for it in its own folder. */
    snprintf(path, sizeof path, "%slibnvrtc-builtins.so.%d.%d", folder, toolkit->version.major,
             toolkit->version.minor);
    dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    return OMPICC_OK;
}

static bool open_in_place(Toolkit *toolkit, size_t place, int major)
{
    static const char *const subfolders[] = {"lib64", "lib"};
    const char *variable = places[place].variable;
    const char *root = variable ? getenv(variable) : places[place].folder;
    if (!variable && !root)
        return open_in_folder(toolkit, "", major) == OMPICC_OK;
    for (size_t i = 0; root && *root && i < COUNT_OF(subfolders); i++) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s/%s/", root, subfolders[i]);
        if (open_in_folder(toolkit, folder, major) == OMPICC_OK)
            return true;
    }
    return false;
}

/* NULL if that candidate does not exist. */
static const Toolkit *toolkit_at(size_t index)
{
    Candidate *candidate = &candidates[index];
    pthread_mutex_lock(&lock);
    if (!candidate->is_tried) {
        candidate->is_open = open_in_place(&candidate->toolkit, index / MAJOR_COUNT,
                                           NEWEST_MAJOR - (int)(index % MAJOR_COUNT));
        candidate->is_tried = true;
    }
    pthread_mutex_unlock(&lock);
    return candidate->is_open ? &candidate->toolkit : NULL;
}

int toolkit_nearest(const Toolkit *toolkit, int wanted)
{
    int nearest = 0;
    for (int i = 0; i < toolkit->capability_count && toolkit->capabilities[i] <= wanted; i++)
        nearest = toolkit->capabilities[i];
    return nearest;
}

static bool is_too_new(const Toolkit *toolkit, bool for_device)
{
    return for_device && toolkit->version.major > driver_version().major;
}

static OmpiccStatus refuse_capability(const Toolkit *toolkit, int capability)
{
    failure(OMPICC_UNSUPPORTED, "the CUDA %d.%d toolkit does not know sm_%d, only",
            toolkit->version.major, toolkit->version.minor, capability);
    for (int i = 0; i < toolkit->capability_count; i++)
        failure(OMPICC_UNSUPPORTED, "%s sm_%d", failure_text(), toolkit->capabilities[i]);
    return failure(OMPICC_UNSUPPORTED, "%s; set CUDA_HOME to a toolkit that does", failure_text());
}

/* Says why `toolkit`, the first that was found, if any, is of no use. */
static OmpiccStatus refuse(const Toolkit *toolkit, int capability, bool for_device)
{
    if (!toolkit)
        return failure(OMPICC_UNSUPPORTED,
                       "the compiler library of CUDA 11.2 or later, libnvrtc, was not found; set "
                       "CUDA_HOME to the toolkit's folder");
    if (!is_too_new(toolkit, for_device))
        return refuse_capability(toolkit, capability);
    CudaVersion served = driver_version();
    return failure(OMPICC_UNSUPPORTED,
                   "the NVIDIA driver, for CUDA %d.%d, is older than the toolkit, CUDA %d.%d; "
                   "update the driver, or set CUDA_HOME to a toolkit of CUDA %d",
                   served.major, served.minor, toolkit->version.major, toolkit->version.minor,
                   served.major);
}

OmpiccStatus toolkit_choose(int capability, bool for_device, const Toolkit **toolkit)
{
    const Toolkit *first = NULL;
    *toolkit = NULL;
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        const Toolkit *next = toolkit_at(i);
        first = first ? first : next;
        if (!next || is_too_new(next, for_device))
            continue;
        int nearest = toolkit_nearest(next, capability);
        if (nearest == capability || (for_device && nearest && !*toolkit))
            *toolkit = next;
        if (nearest == capability)
            break;
    }
    if (*toolkit)
        return OMPICC_OK;
    OmpiccStatus status = refuse(first, capability, for_device);
    if (!for_device)
        return status;
    return failure(status, "%s; the opencl module needs no toolkit (OMPICC_DEVICES=opencl)",
                   failure_text());
}
