/* Drives a module's table directly: `exercise MODULE.so`. It needs no compiler of ours. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ompicc/module.h"

#define CHECK(condition) check(condition, #condition, __LINE__)
#define DO(operation) CHECK(module->operation == OMPICC_OK)

enum { SLAB_SIZE = 20 << 20, THREADS = 3 };

static const OmpiccModule *module;
static const OmpiccDeviceFacts *facts;
static OmpiccLoadedKernel kernel;

static void check(int holds, const char *text, int line)
{
    if (holds)
        return;
    fprintf(stderr, "exercise.c:%d: %s (%s)\n", line, text, module->error_text());
    exit(1);
}

/* The sizes cross every threshold between the ways of copying. */
static void copy_all_sizes(OmpiccModuleQueue *queue, OmpiccAddress first, OmpiccAddress second)
{
    static const size_t sizes[] = {0, 1, 4097, 65536, 65537, 262145, 1 << 20, SLAB_SIZE - 5};
    unsigned char *sent = malloc(SLAB_SIZE), *back = malloc(SLAB_SIZE);
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        size_t size = sizes[i];
        for (size_t j = 0; j < size; j++)
            sent[j] = (unsigned char)(j % 251 + i);
        DO(copy_to_device(queue, first + 3, sent, size));
        memset(sent, 0, size);
        DO(copy_within(queue, second + 1, first + 3, size));
        back[size] = 7;
        DO(copy_to_host(queue, back, second + 1, size));
        DO(wait(queue));
        size_t right = 0;
        while (right < size && back[right] == (unsigned char)(right % 251 + i))
            right++;
        CHECK(right == size && back[size] == 7);
    }
    free(sent);
    free(back);
}

static void queue_many_small_copies(OmpiccModuleQueue *queue, OmpiccAddress address)
{
    enum { COUNT = 300 };
    int back[COUNT];
    for (int i = 0; i < COUNT; i++)
        DO(copy_to_device(queue, address + i * sizeof i, &i, sizeof i));
    for (int i = 0; i < COUNT; i++)
        DO(copy_to_host(queue, &back[i], address + i * sizeof i, sizeof i));
    DO(wait(queue));
    for (int i = 0; i < COUNT; i++)
        CHECK(back[i] == i);
}

/* The kernel finds its output through a pointer in another slab. */
static void launch_over_grid(OmpiccModuleQueue *queue, OmpiccAddress pointer, OmpiccSlab output)
{
    uint64_t back[4 * 6 * 2];
    DO(copy_to_device(queue, pointer, &output.address, sizeof output.address));
    for (uint64_t base = 0; base < 3000; base += 1000) {
        OmpiccModuleLaunch launch = {(uint64_t[]){pointer, base}, 2, {2, 3, 2}, {2, 2, 1}};
        DO(launch(queue, kernel.handle, &launch));
        if (!output.host)
            DO(copy_to_host(queue, back, output.address, sizeof back));
        DO(wait(queue));
        const uint64_t *seen = output.host ? output.host : back;
        for (size_t i = 0; i < sizeof back / sizeof *back; i++)
            CHECK(seen[i] == base + 2 * i);
    }
}

static void *use_device(void *unused)
{
    OmpiccModuleQueue *queue;
    OmpiccSlab first, second, visible;
    DO(create_queue(facts->handle, &queue));
    DO(allocate(facts->handle, OMPICC_MEMORY_DEVICE, SLAB_SIZE, &first));
    DO(allocate(facts->handle, OMPICC_MEMORY_DEVICE, SLAB_SIZE, &second));
    CHECK(first.address % 128 == 0);
    copy_all_sizes(queue, first.address, second.address);
    queue_many_small_copies(queue, first.address);
    if (kernel.handle)
        launch_over_grid(queue, first.address, second);
    OmpiccStatus status =
        module->allocate(facts->handle, OMPICC_MEMORY_HOST_VISIBLE, 4096, &visible);
    CHECK(status == OMPICC_OK || status == OMPICC_UNSUPPORTED);
    if (status == OMPICC_OK && kernel.handle)
        launch_over_grid(queue, first.address, visible);
    if (status == OMPICC_OK)
        DO(release(facts->handle, &visible));
    DO(release(facts->handle, &first));
    DO(release(facts->handle, &second));
    module->destroy_queue(queue);
    return unused;
}

static void build_kernel(void)
{
    static const char opencl[] =
        "kernel void fill(ulong pointer, ulong base) {\n"
        "    ulong i = get_global_id(0) + 4 * (get_global_id(1) + 6 * get_global_id(2));\n"
        "    ((global ulong *)*(global ulong *)pointer)[i] = base + 2 * i;\n"
        "}\n";
    static const char cuda[] =
        "extern \"C\" __global__ void fill(unsigned long pointer, unsigned long base) {\n"
        "    unsigned long i = 2 * blockIdx.x + threadIdx.x +\n"
        "                      4 * (2 * blockIdx.y + threadIdx.y + 6 * blockIdx.z);\n"
        "    (*(unsigned long **)pointer)[i] = base + 2 * i;\n"
        "}\n";
    OmpiccBinary binary;
    OmpiccSource source = {"misspelt fill;", "fill"};
    CHECK(module->compile(facts->handle, &source, &binary) == OMPICC_REJECTED);
    CHECK(strstr(module->error_text(), "misspelt") != NULL);
    source.text = facts->architecture ? cuda : opencl;
    DO(compile(facts->handle, &source, &binary));
    DO(load(facts->handle, &binary, "fill", &kernel));
    free(binary.bytes);
    CHECK(kernel.largest_group >= 4 && module->resident_groups(kernel.handle, 4) >= 1);
}

int main(int argc, char **argv)
{
    module = dlsym(dlopen(argv[1], RTLD_NOW), OMPICC_MODULE_SYMBOL);
    facts = module->find_device(0);
    CHECK(facts != NULL);
    if (argc < 3 || strcmp(argv[2], "--no-kernel") != 0)
        build_kernel();
    OmpiccSlab slab;
    CHECK(module->allocate(facts->handle, OMPICC_MEMORY_DEVICE, facts->largest_allocation + 4096,
                           &slab) == OMPICC_OUT_OF_MEMORY);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, use_device, NULL) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    if (kernel.handle)
        module->unload(kernel.handle);
    return 0;
}
