#include "cuda/cuda_module.h"

#include "common/failure.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_GRAPH = 64,
    LONGEST_PERIOD = 32,
    /* A graph then fits, wherever in its period the held launches start. */
    MOST_HELD = LONGEST_GRAPH + LONGEST_PERIOD,
    MOST_HELD_WORDS = 32,
    MOST_GRAPHS = 8,
    /* To make a graph costs as much as some hundred launches. */
    RUN_BEFORE_FIRST_GRAPH = 256,
    RUN_BEFORE_HOLDING = 8,
};

/* A driver that is older than the toolkit's header may lack these. */
#define GRAPH_FUNCTIONS(X)                                                                         \
    X(cuGraphCreate)                                                                               \
    X(cuGraphDestroy)                                                                              \
    X(cuGraphAddKernelNode)                                                                        \
    X(cuGraphInstantiateWithFlags)                                                                 \
    X(cuGraphExecKernelNodeSetParams)                                                              \
    X(cuGraphExecDestroy)                                                                          \
    X(cuGraphLaunch)

static struct {
    GRAPH_FUNCTIONS(LIBRARY_POINTER)
} graphs;
static bool has_graphs;

#define GRAPH_CALL(function, ...) driver_status(graphs.function(__VA_ARGS__), #function)

typedef struct {
    Entry entry;
    uint32_t grid[3], block[3], word_count;
    uint64_t words[MOST_HELD_WORDS];
} Held;

typedef struct {
    CUgraph description;
    CUgraphExec executable;
    size_t length; /* zero if there is none */
    CUgraphNode nodes[LONGEST_GRAPH];
    Held launches[LONGEST_GRAPH]; /* what the nodes have now */
} Graph;

typedef struct Backlog {
    Held held[MOST_HELD];
    size_t count;
    Graph graphs[MOST_GRAPHS];
    size_t graphs_made;
} Backlog;

static void find_functions(void)
{
#define SYMBOL(name) LIBRARY_SYMBOL(graphs, name)
    static const LibrarySymbol symbols[] = {GRAPH_FUNCTIONS(SYMBOL)};
#undef SYMBOL
    const char *wish = getenv("OMPICC_CUDA_GRAPHS");
    has_graphs =
        !(wish && strcmp(wish, "0") == 0) &&
        library_open("libcuda.so.1", symbols, COUNT_OF(symbols), COUNT_OF(symbols)) == OMPICC_OK;
}

static void point_at(void **parameters, const uint64_t *words, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        parameters[i] = (void *)&words[i];
}

static OmpiccStatus launch_alone(OmpiccModuleQueue *queue, CUfunction function,
                                 const uint32_t *grid, const uint32_t *block, void **parameters)
{
    return DEVICE_CALL(queue->device, cuLaunchKernel, function, grid[0], grid[1], grid[2], block[0],
                       block[1], block[2], 0, queue->stream, parameters, NULL);
}

/* Graphs: these need the device's context. ----------------------------------------------------- */

static CUDA_KERNEL_NODE_PARAMS describe(const Held *launch, void **parameters)
{
    point_at(parameters, launch->words, launch->word_count);
    return (CUDA_KERNEL_NODE_PARAMS){.func = launch->entry.function,
                                     .gridDimX = launch->grid[0],
                                     .gridDimY = launch->grid[1],
                                     .gridDimZ = launch->grid[2],
                                     .blockDimX = launch->block[0],
                                     .blockDimY = launch->block[1],
                                     .blockDimZ = launch->block[2],
                                     .kernelParams = parameters};
}

/* The driver keeps a graph that is at work until it is done. */
static void discard(Graph *graph)
{
    if (graph->executable)
        (void)GRAPH_CALL(cuGraphExecDestroy, graph->executable);
    if (graph->description)
        (void)GRAPH_CALL(cuGraphDestroy, graph->description);
    graph->executable = NULL;
    graph->description = NULL;
    graph->length = 0;
}

static OmpiccStatus make(Graph *graph, const Held *launches, size_t length)
{
    discard(graph);
    TRY(GRAPH_CALL(cuGraphCreate, &graph->description, 0));
    for (size_t i = 0; i < length; i++) {
        void *parameters[MOST_HELD_WORDS];
        CUDA_KERNEL_NODE_PARAMS node = describe(&launches[i], parameters);
        TRY(GRAPH_CALL(cuGraphAddKernelNode, &graph->nodes[i], graph->description,
                       i ? &graph->nodes[i - 1] : NULL, i > 0, &node));
        graph->launches[i] = launches[i];
    }
    TRY(GRAPH_CALL(cuGraphInstantiateWithFlags, &graph->executable, graph->description, 0));
    graph->length = length;
    return OMPICC_OK;
}

static bool have_same_arguments(const Held *a, const Held *b)
{
    return memcmp(a->grid, b->grid, sizeof a->grid) == 0 &&
           memcmp(a->block, b->block, sizeof a->block) == 0 &&
           memcmp(a->words, b->words, a->word_count * sizeof *a->words) == 0;
}

/* A change to a node does not reach the launches of its graph that are queued already. */
static OmpiccStatus replay(OmpiccModuleQueue *queue, Graph *graph, const Held *launches)
{
    for (size_t i = 0; i < graph->length; i++) {
        if (have_same_arguments(&graph->launches[i], &launches[i]))
            continue;
        void *parameters[MOST_HELD_WORDS];
        CUDA_KERNEL_NODE_PARAMS node = describe(&launches[i], parameters);
        TRY(GRAPH_CALL(cuGraphExecKernelNodeSetParams, graph->executable, graph->nodes[i], &node));
        graph->launches[i] = launches[i];
    }
    return GRAPH_CALL(cuGraphLaunch, graph->executable, queue->stream);
}

/* The backlog ---------------------------------------------------------------------------------- */

static bool have_same_kernels(const Held *a, const Held *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i].entry.serial != b[i].entry.serial)
            return false;
    return true;
}

static void drop(Backlog *backlog, size_t count)
{
    backlog->count -= count;
    memmove(backlog->held, backlog->held + count, backlog->count * sizeof *backlog->held);
}

static OmpiccStatus send_singly(OmpiccModuleQueue *queue, size_t count)
{
    Backlog *backlog = queue->batch.backlog;
    OmpiccStatus status = OMPICC_OK;
    for (const Held *each = backlog->held; status == OMPICC_OK && each < backlog->held + count;
         each++) {
        void *parameters[MOST_HELD_WORDS];
        point_at(parameters, each->words, each->word_count);
        status = launch_alone(queue, each->entry.function, each->grid, each->block, parameters);
    }
    drop(backlog, count);
    return status;
}

/* A graph that has the kernels of the held launches from `*start` on, or NULL. */
static Graph *find_graph(Backlog *backlog, size_t *start)
{
    for (*start = 0; *start < LONGEST_PERIOD; ++*start)
        for (Graph *graph = backlog->graphs; graph < backlog->graphs + MOST_GRAPHS; graph++)
            if (graph->length && *start + graph->length <= backlog->count &&
                have_same_kernels(graph->launches, backlog->held + *start, graph->length))
                return graph;
    return NULL;
}

/* Zero if the held launches do not repeat. */
static size_t find_period(const Backlog *backlog)
{
    for (size_t period = 1; period <= LONGEST_PERIOD; period++)
        if (have_same_kernels(backlog->held, backlog->held + period, backlog->count - period))
            return period;
    return 0;
}

static OmpiccStatus send_graph(OmpiccModuleQueue *queue, Graph *graph)
{
    Backlog *backlog = queue->batch.backlog;
    TRY(device_enter(queue->device));
    OmpiccStatus status = device_leave(replay(queue, graph, backlog->held));
    drop(backlog, graph->length);
    return status;
}

/* Of a full backlog. A graph has whole periods, so that the next launches start as it does. */
static OmpiccStatus send_some(OmpiccModuleQueue *queue)
{
    Backlog *backlog = queue->batch.backlog;
    size_t start;
    Graph *graph = find_graph(backlog, &start);
    if (graph) {
        TRY(send_singly(queue, start));
        return send_graph(queue, graph);
    }
    size_t period = find_period(backlog);
    if (!period || queue->batch.run_length < RUN_BEFORE_FIRST_GRAPH)
        return send_singly(queue, LONGEST_PERIOD);
    graph = &backlog->graphs[backlog->graphs_made++ % MOST_GRAPHS];
    TRY(device_enter(queue->device));
    TRY(device_leave(make(graph, backlog->held, LONGEST_GRAPH / period * period)));
    return send_graph(queue, graph);
}

static bool should_hold(Batch *batch, const OmpiccModuleLaunch *launch)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!batch->backlog && batch->run_length == RUN_BEFORE_FIRST_GRAPH) {
        pthread_once(&once, find_functions);
        batch->backlog = has_graphs ? calloc(1, sizeof *batch->backlog) : NULL;
    }
    return batch->backlog && batch->run_length > RUN_BEFORE_HOLDING &&
           launch->word_count <= MOST_HELD_WORDS;
}

OmpiccStatus batch_launch(OmpiccModuleQueue *queue, Entry entry, const OmpiccModuleLaunch *launch)
{
    Batch *batch = &queue->batch;
    batch->run_length += batch->run_length < RUN_BEFORE_FIRST_GRAPH;
    if (!should_hold(batch, launch)) {
        if (batch->backlog && batch->backlog->count)
            TRY(batch_flush(queue));
        void *parameters[launch->word_count + 1];
        point_at(parameters, launch->words, launch->word_count);
        return launch_alone(queue, entry.function, launch->group_count, launch->group_size,
                            parameters);
    }
    Held *held = &batch->backlog->held[batch->backlog->count++];
    held->entry = entry;
    held->word_count = launch->word_count;
    memcpy(held->grid, launch->group_count, sizeof held->grid);
    memcpy(held->block, launch->group_size, sizeof held->block);
    memcpy(held->words, launch->words, launch->word_count * sizeof *launch->words);
    if (batch->backlog->count < MOST_HELD)
        return OMPICC_OK;
    OmpiccStatus status = send_some(queue);
    if (status != OMPICC_OK)
        batch->backlog->count = 0;
    return status;
}

OmpiccStatus batch_flush(OmpiccModuleQueue *queue)
{
    Backlog *backlog = queue->batch.backlog;
    queue->batch.run_length = 0;
    return backlog ? send_singly(queue, backlog->count) : OMPICC_OK;
}

void batch_close(OmpiccModuleQueue *queue)
{
    Backlog *backlog = queue->batch.backlog;
    if (backlog && device_enter(queue->device) == OMPICC_OK) {
        for (size_t i = 0; i < MOST_GRAPHS; i++)
            discard(&backlog->graphs[i]);
        (void)device_leave(OMPICC_OK);
    }
    free(backlog);
}
