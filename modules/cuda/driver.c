/* Opens the driver's library and words its results. */
#include "cuda/driver.h"

#include "common/failure.h"

Driver driver;
static int version;

#define RESULT(name, status, advice) {CUDA_ERROR_##name, OMPICC_##status, advice}

static const char device_taken[] =
    "another process may hold the GPU in exclusive mode; see 'Compute M.' in nvidia-smi";
static const char half_updated[] =
    "the driver's library and its kernel module differ, as after an update without a restart";

/* The results that mean more than a failure, or that a user can do something about. */
typedef struct {
    CUresult result;
    OmpiccStatus status;
    const char *advice;
} Meaning;

static const Meaning meanings[] = {
    RESULT(OUT_OF_MEMORY, OUT_OF_MEMORY, NULL),
    RESULT(INVALID_IMAGE, UNSUPPORTED, NULL),
    RESULT(NO_BINARY_FOR_GPU, UNSUPPORTED, NULL),
    RESULT(INVALID_PTX, UNSUPPORTED, NULL),
    RESULT(INVALID_SOURCE, UNSUPPORTED, NULL),
    RESULT(UNSUPPORTED_PTX_VERSION, UNSUPPORTED, "the driver is older than the toolkit"),
    RESULT(STUB_LIBRARY, FAILED,
           "libcuda.so.1 is the toolkit's stub; take its 'stubs' folder off LD_LIBRARY_PATH"),
    RESULT(SYSTEM_DRIVER_MISMATCH, FAILED, half_updated),
    RESULT(COMPAT_NOT_SUPPORTED_ON_DEVICE, FAILED, half_updated),
    RESULT(DEVICE_UNAVAILABLE, FAILED, device_taken),
    RESULT(CONTEXT_IS_DESTROYED, FAILED, "no region or map can follow cudaDeviceReset"),
    RESULT(ILLEGAL_ADDRESS, FAILED, ADVICE_ON_FAULT),
    RESULT(MISALIGNED_ADDRESS, FAILED, ADVICE_ON_FAULT),
    RESULT(LAUNCH_FAILED, FAILED, ADVICE_ON_FAULT),
    RESULT(LAUNCH_TIMEOUT, FAILED, "a GPU that drives a display allows a kernel only seconds"),
};

OmpiccStatus driver_open(void)
{
#define SYMBOL(name) LIBRARY_SYMBOL(driver, name)
    static const LibrarySymbol symbols[] = {DRIVER_FUNCTIONS(SYMBOL)};
#undef SYMBOL
    if (library_open("libcuda.so.1", symbols, COUNT_OF(symbols), COUNT_OF(symbols)) != OMPICC_OK)
        return failure(OMPICC_UNSUPPORTED, "no NVIDIA driver was found (%s)", failure_text());
    TRY(DRIVER_CALL(cuInit, 0));
    return DRIVER_CALL(cuDriverGetVersion, &version);
}

CudaVersion driver_version(void)
{
    return (CudaVersion){version / 1000, version % 1000 / 10};
}

static Meaning meaning_of(CUresult result)
{
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (meanings[i].result == result)
            return meanings[i];
    return (Meaning){result, OMPICC_FAILED, NULL};
}

OmpiccStatus driver_status(CUresult result, const char *function)
{
    if (result == CUDA_SUCCESS)
        return OMPICC_OK;
    Meaning meaning = meaning_of(result);
    const char *name, *text;
    if (driver.cuGetErrorName(result, &name) == CUDA_SUCCESS &&
        driver.cuGetErrorString(result, &text) == CUDA_SUCCESS)
        failure(meaning.status, "%s gave %s: %s", function, name, text);
    else
        failure(meaning.status, "%s gave error %d", function, (int)result);
    return meaning.advice ? failure(meaning.status, "%s; %s", failure_text(), meaning.advice)
                          : meaning.status;
}
