/* The device's memory is host memory of its own, so a forgotten `map` shows here as on a GPU. Pages
 * are first touched by the threads that copy into them, which spreads them over the sockets much as
 * the kernels' iterations are. */
#include "cpu/cpu_module.h"

#include "common/failure.h"
#include "common/pages.h"
#include "common/pool.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Maps more than is needed, and gives back what lies outside a block that starts a huge page. */
static char *map_aligned(size_t size)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE), length = (size + page - 1) / page * page;
    size_t slack = size >= HUGE_PAGE ? HUGE_PAGE : 0;
    char *mapped =
        mmap(NULL, length + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        return NULL;
    if (!slack)
        return mapped;
    size_t before = -(uintptr_t)mapped % HUGE_PAGE;
    if (before)
        munmap(mapped, before);
    munmap(mapped + before + length, slack - before);
    return mapped + before;
}

/* The system would promise more than there is, and kill the program when it touches the pages. */
static bool reserve(OmpiccModuleDevice *device, size_t size)
{
    uint64_t before = device->allocated_bytes;
    while (size <= device->facts.memory - before)
        if (atomic_compare_exchange_weak(&device->allocated_bytes, &before, before + size))
            return true;
    return false;
}

OmpiccStatus memory_allocate(OmpiccModuleDevice *device, OmpiccMemoryKind kind, size_t size,
                             OmpiccSlab *slab)
{
    if (!reserve(device, size))
        return failure(OMPICC_OUT_OF_MEMORY, "that is more than the job's memory has room for");
    char *block = map_aligned(size);
    if (!block) {
        device->allocated_bytes -= size;
        return failure(OMPICC_OUT_OF_MEMORY, "mmap failed: %s", strerror(errno));
    }
    pages_prefer_huge(block, size);
    *slab = (OmpiccSlab){(uintptr_t)block, kind == OMPICC_MEMORY_HOST_VISIBLE ? block : NULL, size};
    return OMPICC_OK;
}

OmpiccStatus memory_release(OmpiccModuleDevice *device, const OmpiccSlab *slab)
{
    device->allocated_bytes -= slab->size;
    if (munmap(as_pointer(slab->address), slab->size) != 0)
        return failure(OMPICC_FAILED, "munmap failed: %s", strerror(errno));
    return OMPICC_OK;
}

void *memory_native_buffer(OmpiccModuleDevice *device, OmpiccAddress address, size_t *offset)
{
    (void)device, (void)address, (void)offset;
    return NULL;
}

OmpiccStatus memory_copy_within(OmpiccModuleQueue *queue, OmpiccAddress to, OmpiccAddress from,
                                size_t size)
{
    (void)queue;
    if (to != from)
        pool_copy(as_pointer(to), as_pointer(from), size);
    return OMPICC_OK;
}

OmpiccStatus memory_transfer(OmpiccModuleQueue *queue, const Transfer *transfer)
{
    OmpiccAddress host = (uintptr_t)transfer->host;
    return transfer->direction == TO_DEVICE
               ? memory_copy_within(queue, transfer->device, host, transfer->size)
               : memory_copy_within(queue, host, transfer->device, transfer->size);
}
