/* A libcuda.so.1 for machines without one: a GPU whose memory is the host's and whose kernels do
 * nothing. Like the real one, it leaves a copy of pinned memory until its stream is waited for, so
 * a module that waits too little gets wrong bytes. One call can be made to fail. */
#include "stand_in.h"

#include <pthread.h>
#include <stdint.h>

enum { SUCCESS, OUT_OF_MEMORY = 2, INVALID_CONTEXT = 201, NOT_READY = 600, UNKNOWN = 999 };
enum { MEMORY = 1 << 30, MOST_PINNED = 256, MOST_QUEUED = 1024 };

typedef struct {
    int count, polls;
    struct {
        void *to;
        const void *from;
        size_t size;
    } copies[MOST_QUEUED];
} Stream;

static struct {
    _Atomic uintptr_t start, end;
} pinned[MOST_PINNED];
static atomic_int pinned_count;
static _Thread_local void *current;

#define CALL(name, parameters, ...)                                                                \
    int name parameters                                                                            \
    {                                                                                              \
        if (must_fail(#name))                                                                      \
            return UNKNOWN;                                                                        \
        __VA_ARGS__;                                                                               \
        return SUCCESS;                                                                            \
    }
#define CALL_IN_CONTEXT(name, parameters, ...)                                                     \
    CALL(name, parameters, if (!current) return INVALID_CONTEXT; __VA_ARGS__)

static bool is_pinned(const void *host)
{
    for (int i = 0; i < pinned_count; i++)
        if ((uintptr_t)host >= pinned[i].start && (uintptr_t)host < pinned[i].end)
            return true;
    return false;
}

static void *pin(size_t size)
{
    void *memory = aligned_alloc(256, (size + 255) / 256 * 256);
    int slot = pinned_count++;
    pinned[slot].start = (uintptr_t)memory;
    pinned[slot].end = (uintptr_t)memory + size;
    return memory;
}

static void unpin(void *memory)
{
    for (int i = 0; i < pinned_count; i++)
        if (pinned[i].start == (uintptr_t)memory)
            pinned[i].end = 0;
    free(memory);
}

static void drain(Stream *stream)
{
    for (int i = 0; i < stream->count; i++)
        memcpy(stream->copies[i].to, stream->copies[i].from, stream->copies[i].size);
    stream->count = 0;
}

static void enqueue(Stream *stream, void *to, const void *from, size_t size, bool may_wait)
{
    stream->copies[stream->count++] = (__typeof__(*stream->copies)){to, from, size};
    if (!may_wait || stream->count == MOST_QUEUED)
        drain(stream);
}

/* By the numbers of CUdevice_attribute: an A100. */
static int attribute_value(int attribute)
{
    static const int values[] = {[1] = 1024,  [2] = 1024,  [3] = 1024,  [4] = 64,  [5] = INT32_MAX,
                                 [6] = 65535, [7] = 65535, [8] = 49152, [10] = 32, [16] = 108,
                                 [33] = 7,    [39] = 2048, [75] = 8};
    return attribute <= 75 ? values[attribute] : 0;
}

int cuGetErrorName(int code, const char **name)
{
    *name = code == OUT_OF_MEMORY ? "CUDA_ERROR_OUT_OF_MEMORY" : "CUDA_ERROR_UNKNOWN";
    return SUCCESS;
}

int cuGetErrorString(int code, const char **text)
{
    *text = code == OUT_OF_MEMORY ? "out of memory" : "unknown error";
    return SUCCESS;
}

/* NVRTC asks the driver for a cache. */
int cuGetExportTable(void)
{
    return UNKNOWN;
}

CALL(cuInit, (unsigned flags))
CALL(cuDriverGetVersion, (int *version), *version = 13000)
CALL(cuDeviceGetCount, (int *count), *count = 1)
CALL(cuDeviceGet, (int *device, int ordinal), *device = ordinal)
CALL(cuDeviceGetName, (char *name, int size), snprintf(name, size, "Stand-in \"GPU\" \xe9"))
CALL(cuDeviceGetAttribute, (int *value, int attribute), *value = attribute_value(attribute))
CALL(cuDeviceTotalMem_v2, (size_t *size), *size = MEMORY)
CALL(cuDevicePrimaryCtxRetain, (void **context), *context = pinned)
CALL(cuCtxGetCurrent, (void **context), *context = current)
CALL(cuCtxSetCurrent, (void *context), current = context)
CALL_IN_CONTEXT(cuStreamCreate, (Stream **stream), *stream = calloc(1, sizeof **stream))
CALL_IN_CONTEXT(cuStreamDestroy_v2, (Stream *stream), free(stream))
CALL_IN_CONTEXT(cuStreamSynchronize, (Stream *stream), drain(stream))
CALL_IN_CONTEXT(cuStreamQuery, (Stream *stream), if (++stream->polls % 2) return NOT_READY;
                drain(stream))
CALL_IN_CONTEXT(cuMemAlloc_v2, (void **memory, size_t size),
                if (size > MEMORY) return OUT_OF_MEMORY;
                *memory = aligned_alloc(256, (size + 255) / 256 * 256))
CALL_IN_CONTEXT(cuMemFree_v2, (void *memory), free(memory))
CALL_IN_CONTEXT(cuMemHostAlloc, (void **memory, size_t size), *memory = pin(size))
CALL_IN_CONTEXT(cuMemFreeHost, (void *memory), unpin(memory))
CALL(cuPointerGetAttributes, (unsigned count, int *attributes, unsigned **types, void *host),
     *types[0] = is_pinned(host))
CALL_IN_CONTEXT(cuMemcpyHtoDAsync_v2, (void *to, void *from, size_t size, Stream *stream),
                enqueue(stream, to, from, size, is_pinned(from)))
CALL_IN_CONTEXT(cuMemcpyDtoHAsync_v2, (void *to, void *from, size_t size, Stream *stream),
                enqueue(stream, to, from, size, is_pinned(to)))
CALL_IN_CONTEXT(cuMemcpyDtoDAsync_v2, (void *to, void *from, size_t size, Stream *stream),
                enqueue(stream, to, from, size, true))
CALL_IN_CONTEXT(cuModuleLoadData, (void **module), *module = pinned)
CALL_IN_CONTEXT(cuModuleUnload, (void *module))
CALL_IN_CONTEXT(cuModuleGetFunction, (void **function), *function = pinned)
CALL_IN_CONTEXT(cuFuncGetAttribute, (int *value), *value = 1024)
CALL_IN_CONTEXT(cuOccupancyMaxActiveBlocksPerMultiprocessor, (int *groups), *groups = 2)
CALL_IN_CONTEXT(cuLaunchKernel, (void *function))
