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

static void *as_pointer(OmpiccAddress address)
{
    return (void *)(uintptr_t)address;
}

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

OmpiccStatus memory_allocate(OmpiccModuleDevice *device, OmpiccMemoryKind kind, size_t size,
                             OmpiccSlab *slab)
{
    if (size > device->facts.largest_allocation)
        return failure(OMPICC_OUT_OF_MEMORY, "that is more than the machine has");
    char *block = map_aligned(size);
    if (!block)
        return failure(OMPICC_OUT_OF_MEMORY, "mmap failed: %s", strerror(errno));
    pages_prefer_huge(block, size);
    *slab = (OmpiccSlab){(uintptr_t)block, kind == OMPICC_MEMORY_HOST_VISIBLE ? block : NULL, size};
    return OMPICC_OK;
}

OmpiccStatus memory_release(OmpiccModuleDevice *device, const OmpiccSlab *slab)
{
    (void)device;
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
    if (size > 0 && to != from)
        pool_copy(as_pointer(to), as_pointer(from), size);
    return OMPICC_OK;
}

OmpiccStatus memory_copy_to_device(OmpiccModuleQueue *queue, OmpiccAddress to, const void *from,
                                   size_t size)
{
    return memory_copy_within(queue, to, (uintptr_t)from, size);
}

OmpiccStatus memory_copy_to_host(OmpiccModuleQueue *queue, void *to, OmpiccAddress from,
                                 size_t size)
{
    return memory_copy_within(queue, (uintptr_t)to, from, size);
}
