/* Opens the driver's library and words its results. */
#include "cuda/driver.h"

#include "common/failure.h"

Driver driver;
static int version;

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

int driver_version(void)
{
    return version;
}

static OmpiccStatus kind_of(CUresult result)
{
    switch (result) {
    case CUDA_ERROR_OUT_OF_MEMORY:
        return OMPICC_OUT_OF_MEMORY;
    case CUDA_ERROR_INVALID_IMAGE:
    case CUDA_ERROR_NO_BINARY_FOR_GPU:
    case CUDA_ERROR_INVALID_PTX:
    case CUDA_ERROR_UNSUPPORTED_PTX_VERSION:
    case CUDA_ERROR_INVALID_SOURCE:
        return OMPICC_UNSUPPORTED;
    default:
        return OMPICC_FAILED;
    }
}

OmpiccStatus driver_status(CUresult result, const char *function)
{
    if (result == CUDA_SUCCESS)
        return OMPICC_OK;
    if (result == CUDA_ERROR_NOT_READY)
        return OMPICC_BUSY;
    const char *name, *meaning;
    if (driver.cuGetErrorName(result, &name) != CUDA_SUCCESS ||
        driver.cuGetErrorString(result, &meaning) != CUDA_SUCCESS)
        return failure(kind_of(result), "%s gave error %d", function, (int)result);
    return failure(kind_of(result), "%s gave %s: %s", function, name, meaning);
}
