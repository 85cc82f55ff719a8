/* A libcuda.so.1 for machines without one: GPUs whose memory is the host's and whose kernels do
 * nothing. Like the real one, it leaves a copy of pinned memory until its stream is waited for, so
 * a module that waits too little gets wrong bytes, and after a fault it fails every call.
 *
 * STAND_IN_GPUS, STAND_IN_CAPABILITY, STAND_IN_DRIVER and STAND_IN_COMPUTE_MODE describe the
 * machine. STAND_IN_RESULT is what the call that fails returns. With STAND_IN_PARAMETERS, kernels
 * have that many, and each launch and copy is printed. */
#include "stand_in.h"

#include <stdint.h>

enum { SUCCESS, OUT_OF_MEMORY = 2, NO_DEVICE = 100, ILLEGAL_ADDRESS = 700, UNKNOWN = 999 };
enum { MEMORY = 1 << 30, MOST_BLOCKS = 1024, MOST_QUEUED = 1024, MOST_GPUS = 4 };

typedef struct {
    atomic_size_t used;
} Context;

typedef struct {
    Context *context;
    int count;
    struct {
        void *to;
        const void *from;
        size_t size;
    } commands[MOST_QUEUED];
} Stream;

typedef struct {
    _Atomic uintptr_t start, end;
    Context *_Atomic context; /* NULL for pinned memory */
} Block;

typedef struct {
    Context *context;
    int number;
} Function;

/* CUDA_KERNEL_NODE_PARAMS, as far as its versions agree. */
typedef struct {
    Function *function;
    unsigned grid[3], block[3], shared_bytes;
    void **parameters;
} Launch;

typedef struct {
    Launch launch;
    uint32_t values[8];
} Node;

typedef struct Graph {
    const struct Graph *description; /* of an executable one */
    size_t count;
    Node nodes[256];
} Graph;

static Block blocks[MOST_BLOCKS];
static atomic_int block_count, function_count, sticky_result;
static Context contexts[MOST_GPUS];
static _Thread_local Context *current;

#define CALL(name, parameters, ...)                                                                \
    int name parameters                                                                            \
    {                                                                                              \
        if (must_fail(#name))                                                                      \
            return (int)setting("STAND_IN_RESULT", UNKNOWN);                                       \
        __VA_ARGS__;                                                                               \
        return SUCCESS;                                                                            \
    }
#define CALL_IN_CONTEXT(name, parameters, ...)                                                     \
    CALL(name, parameters, FORBID(!current); if (sticky_result) return sticky_result; __VA_ARGS__; \
         return sticky_result)

static Block *block_holding(const void *address, size_t size)
{
    for (int i = 0; i < block_count; i++)
        if ((uintptr_t)address >= blocks[i].start && (uintptr_t)address + size <= blocks[i].end)
            return &blocks[i];
    return NULL;
}

static void add_block(void *memory, size_t size, Context *context)
{
    FORBID(size == 0 || block_count == MOST_BLOCKS);
    Block *block = &blocks[block_count++];
    block->context = context;
    block->start = (uintptr_t)memory;
    block->end = block->start + size;
}

/* The type of the memory, and the start and size of its range. */
static void describe_pointer(void *pointer, void **answers)
{
    const Block *block = block_holding(pointer, 1);
    *(unsigned *)answers[0] = block != NULL;
    *(uintptr_t *)answers[1] = block ? block->start : 0;
    *(size_t *)answers[2] = block ? block->end - block->start : 0;
}

static int allocate(void **memory, size_t size, Context *context)
{
    if (context && size > MEMORY - context->used)
        return OUT_OF_MEMORY;
    if (context)
        context->used += size;
    *memory = aligned_alloc(256, (size + 255) / 256 * 256);
    add_block(*memory, size, context);
    return SUCCESS;
}

static void release(void *memory, Context *context)
{
    Block *block = block_holding(memory, 1);
    FORBID(!block || block->start != (uintptr_t)memory || block->context != context);
    if (context)
        context->used -= block->end - block->start;
    block->end = 0;
    free(memory);
}

static void drain(Stream *stream)
{
    FORBID(stream->context != current);
    for (int i = 0; i < stream->count && !sticky_result; i++) {
        if (must_fail(QUEUED_COMMAND))
            sticky_result = ILLEGAL_ADDRESS;
        else if (stream->commands[i].size)
            memcpy(stream->commands[i].to, stream->commands[i].from, stream->commands[i].size);
    }
    stream->count = 0;
}

static void enqueue(Stream *stream, void *to, const void *from, size_t size, bool may_wait)
{
    FORBID(stream->context != current);
    stream->commands[stream->count++] = (__typeof__(*stream->commands)){to, from, size};
    if (!may_wait || stream->count == MOST_QUEUED)
        drain(stream);
}

static void copy(Stream *stream, char *to, char *from, size_t size, char *device, char *other)
{
    FORBID(size == 0 || !block_holding(device, size));
    FORBID(block_holding(other, 1) && !block_holding(other, size));
    FORBID(to < from + size && from < to + size);
    if (setting("STAND_IN_PARAMETERS", 0))
        printf("copy %zu\n", size);
    enqueue(stream, to, from, size, block_holding(other, 1));
}

static void check_launch(unsigned grid[3], unsigned block[3])
{
    FORBID(!grid[0] || !grid[1] || !grid[2] || !block[0] || !block[1] || !block[2]);
    FORBID(grid[0] > INT32_MAX || grid[1] > 65535 || grid[2] > 65535);
    FORBID((uint64_t)block[0] * block[1] * block[2] > 1024 || block[2] > 64);
}

/* An address differs from run to run, so it counts as zero. */
static Node node_for(Launch launch)
{
    FORBID(launch.function->context != current);
    check_launch(launch.grid, launch.block);
    Node node = {launch};
    for (long i = 0; i < setting("STAND_IN_PARAMETERS", 0); i++)
        if (!block_holding(*(void **)launch.parameters[i], 1))
            node.values[i] = *(uint32_t *)launch.parameters[i];
    return node;
}

static void start(Stream *stream, Node node)
{
    long count = setting("STAND_IN_PARAMETERS", 0);
    if (count)
        printf("kernel %d, %u of %u:", node.launch.function->number, node.launch.grid[0],
               node.launch.block[0]);
    for (long i = 0; i < count; i++)
        printf(" %u%s", node.values[i], i + 1 == count ? "\n" : "");
    enqueue(stream, NULL, NULL, 0, true);
}

/* By the numbers of CUdevice_attribute. */
static int attribute_value(int attribute, int device)
{
    int capability = (int)setting("STAND_IN_CAPABILITY", 80);
    int mode = device == 0 ? (int)setting("STAND_IN_COMPUTE_MODE", 0) : 0;
    int values[] = {[1] = 1024,
                    [8] = 49152,
                    [10] = 32,
                    [16] = 108,
                    [20] = mode,
                    [33] = 7 + device,
                    [39] = 2048,
                    [75] = capability / 10,
                    [76] = capability % 10};
    return attribute <= 76 ? values[attribute] : 0;
}

int cuGetErrorName(int code, const char **name)
{
    *name = code == UNKNOWN ? "CUDA_ERROR_UNKNOWN" : "CUDA_ERROR_OF_THE_STAND_IN";
    return must_fail(__func__) ? UNKNOWN : SUCCESS;
}

int cuGetErrorString(int code, const char **text)
{
    *text = "as asked for";
    return must_fail(__func__) ? UNKNOWN : SUCCESS;
}

/* NVRTC asks the driver for a cache. */
int cuGetExportTable(void)
{
    return UNKNOWN;
}

CALL(cuInit, (unsigned flags), if (!setting("STAND_IN_GPUS", 1)) return NO_DEVICE)
CALL(cuDriverGetVersion, (int *version), *version = (int)setting("STAND_IN_DRIVER", 16000))
CALL(cuDeviceGetCount, (int *count), *count = (int)setting("STAND_IN_GPUS", 1))
CALL(cuDeviceGet, (int *device, int ordinal), *device = ordinal)
CALL(cuDeviceGetName, (char *name, int size), snprintf(name, size, "Stand-in \"GPU\" \xe9"))
CALL(cuDeviceGetAttribute, (int *value, int attribute, int device),
     *value = attribute_value(attribute, device))
CALL(cuDeviceTotalMem_v2, (size_t *size), *size = MEMORY)
CALL(cuDevicePrimaryCtxRetain, (Context * *context, int device), *context = &contexts[device])
CALL(cuCtxGetCurrent, (Context * *context), *context = current)
CALL(cuCtxSetCurrent, (Context * context), current = context)
CALL_IN_CONTEXT(cuStreamCreate, (Stream * *stream), *stream = calloc(1, sizeof **stream);
                (*stream)->context = current)
CALL_IN_CONTEXT(cuStreamDestroy_v2, (Stream * stream), drain(stream); free(stream))
CALL_IN_CONTEXT(cuStreamSynchronize, (Stream * stream), drain(stream))
CALL_IN_CONTEXT(cuMemAlloc_v2, (void **memory, size_t size), return allocate(memory, size, current))
CALL_IN_CONTEXT(cuMemFree_v2, (void *memory), release(memory, current))
CALL_IN_CONTEXT(cuMemHostAlloc, (void **memory, size_t size), return allocate(memory, size, NULL))
CALL_IN_CONTEXT(cuMemFreeHost, (void *memory), release(memory, NULL))
CALL_IN_CONTEXT(cuMemHostRegister_v2, (void *memory, size_t size), add_block(memory, size, NULL))
CALL_IN_CONTEXT(cuMemHostUnregister, (void *memory), block_holding(memory, 1)->end = 0)
CALL(cuPointerGetAttributes, (unsigned count, int *attributes, void **answers, void *pointer),
     describe_pointer(pointer, answers))
CALL_IN_CONTEXT(cuMemcpyHtoDAsync_v2, (char *to, char *from, size_t size, Stream *stream),
                copy(stream, to, from, size, to, from))
CALL_IN_CONTEXT(cuMemcpyDtoHAsync_v2, (char *to, char *from, size_t size, Stream *stream),
                copy(stream, to, from, size, from, to))
CALL_IN_CONTEXT(cuMemcpyDtoDAsync_v2, (char *to, char *from, size_t size, Stream *stream),
                copy(stream, to, from, size, to, from))
CALL_IN_CONTEXT(cuModuleLoadData, (Context * *module), *module = current)
CALL_IN_CONTEXT(cuModuleUnload, (Context * module), FORBID(module != current))
CALL_IN_CONTEXT(cuModuleGetFunction, (Function * *function, Context *module),
                *function = malloc(sizeof **function);
                **function = (Function){module, ++function_count})
CALL_IN_CONTEXT(cuFuncGetAttribute, (int *value), *value = 1024)
CALL_IN_CONTEXT(cuOccupancyMaxActiveBlocksPerMultiprocessor, (int *groups), *groups = 2)
CALL_IN_CONTEXT(
    cuLaunchKernel,
    (Function * function, unsigned x, unsigned y, unsigned z, unsigned width, unsigned height,
     unsigned depth, unsigned shared_bytes, Stream *stream, void **parameters, void **extra),
    start(stream, node_for((Launch){function, {x, y, z}, {width, height, depth}, 0, parameters})))

/* Only a chain has the order of a stream. */
static void add_node(Node **node, Graph *graph, Node **before, size_t count, const Launch *launch)
{
    FORBID(count != (graph->count > 0) || (count && *before != &graph->nodes[graph->count - 1]));
    *node = &graph->nodes[graph->count++];
    **node = node_for(*launch);
}

static void change_node(Graph *graph, const Node *node, const Launch *launch)
{
    size_t index = (size_t)(node - graph->description->nodes);
    FORBID(index >= graph->count || launch->function != node->launch.function);
    graph->nodes[index] = node_for(*launch);
}

CALL_IN_CONTEXT(cuGraphCreate, (Graph * *graph), *graph = calloc(1, sizeof **graph))
CALL_IN_CONTEXT(cuGraphDestroy, (Graph * graph), free(graph))
CALL_IN_CONTEXT(cuGraphExecDestroy, (Graph * graph), free(graph))
CALL_IN_CONTEXT(cuGraphAddKernelNode_v2,
                (Node * *node, Graph *graph, Node **before, size_t count, const Launch *launch),
                add_node(node, graph, before, count, launch))
CALL_IN_CONTEXT(cuGraphInstantiateWithFlags, (Graph * *made, const Graph *graph),
                *made = malloc(sizeof **made);
                **made = *graph; (*made)->description = graph)
CALL_IN_CONTEXT(cuGraphExecKernelNodeSetParams_v2,
                (Graph * graph, const Node *node, const Launch *launch),
                change_node(graph, node, launch))
CALL_IN_CONTEXT(cuGraphLaunch, (Graph * graph, Stream *stream),
                for (size_t i = 0; i < graph->count; i++) start(stream, graph->nodes[i]))

/* Their names before CUDA 12. */
int cuGraphAddKernelNode(Node **, Graph *, Node **, size_t, const Launch *)
    __attribute__((alias("cuGraphAddKernelNode_v2")));
int cuGraphExecKernelNodeSetParams(Graph *, const Node *, const Launch *)
    __attribute__((alias("cuGraphExecKernelNodeSetParams_v2")));
