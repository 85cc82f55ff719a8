/* The pool over a module that hands out addresses with no memory behind them. */
#include "device/pool.h"
#include "base/support.h"
#include "unit.h"

#define GIGABYTE (1024 * MEGABYTE)

static struct {
    OmpiccAddress next;
    size_t reserved;
    unsigned allocations;
} device;
static OmpiccDeviceFacts facts;
static Pool pool;

static OmpiccStatus allocate(OmpiccModuleDevice *handle, OmpiccMemoryKind kind, size_t size,
                             OmpiccSlab *slab)
{
    (void)handle, (void)kind;
    if (size > facts.largest_allocation || device.reserved + size > facts.memory)
        return OMPICC_OUT_OF_MEMORY;
    /* No better aligned than a module promises. */
    device.next = round_up(device.next, 256) + 128;
    *slab = (OmpiccSlab){.address = device.next, .size = size};
    device.next += size;
    device.reserved += size;
    device.allocations++;
    return OMPICC_OK;
}

static OmpiccStatus release(OmpiccModuleDevice *handle, const OmpiccSlab *slab)
{
    (void)handle;
    device.reserved -= slab->size;
    return OMPICC_OK;
}

static void start(OmpiccDeviceKind kind, size_t memory)
{
    static const OmpiccModule module = {.allocate = allocate, .release = release};
    facts = (OmpiccDeviceFacts){.kind = kind, .memory = memory, .largest_allocation = memory};
    device.reserved = device.allocations = 0;
    pool_start(&pool, &module, &facts);
}

static OmpiccAddress take(size_t size)
{
    OmpiccAddress address;
    assert_int_equal(pool_allocate(&pool, size, &address), OMPICC_OK);
    return address;
}

static int holds_nothing_in_the_end(void **unused)
{
    (void)unused;
    for (const TreeNode *chunk; (chunk = pool.used.root);)
        pool_free(&pool, chunk->key);
    pool_trim(&pool);
    return device.reserved != 0;
}

static void allocations_are_apart_and_aligned(void **unused)
{
    (void)unused;
    enum { LIVE = 200 };
    PoolAllocation live[LIVE] = {0};
    uint64_t random = 2;
    start(OMPICC_DEVICE_GPU, 64 * GIGABYTE);
    for (int step = 0; step < 20000; step++) {
        PoolAllocation *slot = &live[next_random(&random) % LIVE];
        if (slot->size)
            assert_true(pool_free(&pool, slot->address));
        size_t size = 1 + next_random(&random) % ((size_t)16 << next_random(&random) % 22);
        *slot = (PoolAllocation){take(size), size};
        assert_int_equal(slot->address % pool_alignment(size), 0);
        assert_int_equal(pool_find(&pool, slot->address + size - 1).address, slot->address);
        for (const PoolAllocation *other = live; other < live + LIVE; other++)
            assert_true(other == slot || other->address + other->size <= slot->address ||
                        slot->address + size <= other->address);
    }
}

static void overhead_is_bounded(void **unused)
{
    static const size_t sizes[] = {48, 5000, 300000, 3 * MEGABYTE + 1, 9 * MEGABYTE, GIGABYTE};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        start(OMPICC_DEVICE_GPU, 4096 * GIGABYTE);
        for (size_t used = sizes[i]; used < 3000 * sizes[i]; used += sizes[i]) {
            take(sizes[i]);
            assert_true(device.reserved <= used + used / 10 + 64 * MEGABYTE);
        }
        assert_int_equal(holds_nothing_in_the_end(unused), 0);
    }
}

static void a_gpu_keeps_memory_only_once_it_is_wanted_again(void **unused)
{
    (void)unused;
    start(OMPICC_DEVICE_GPU, 8 * GIGABYTE);
    pool_free(&pool, take(GIGABYTE));
    assert_int_equal(device.reserved, 0);
    for (int i = 0; i < 10; i++)
        pool_free(&pool, take(GIGABYTE));
    assert_int_equal(device.allocations, 2);
}

static void idle_memory_makes_way(void **unused)
{
    (void)unused;
    start(OMPICC_DEVICE_CPU, 100 * MEGABYTE);
    OmpiccAddress small = take(100);
    take(70 * MEGABYTE);
    pool_free(&pool, small);
    take(29 * MEGABYTE);
    take(100); /* for which no shared slab fits */
    OmpiccAddress address;
    assert_int_equal(pool_allocate(&pool, 2 * MEGABYTE, &address), OMPICC_OUT_OF_MEMORY);
    assert_int_equal(pool_allocate(&pool, SIZE_MAX, &address), OMPICC_OUT_OF_MEMORY);
}

static void only_a_start_can_be_freed(void **unused)
{
    (void)unused;
    start(OMPICC_DEVICE_GPU, GIGABYTE);
    OmpiccAddress address = take(64);
    assert_false(pool_free(&pool, address + 16));
    assert_true(pool_free(&pool, address));
    assert_false(pool_free(&pool, address));
}

int main(void)
{
#define TEST(name) cmocka_unit_test_teardown(name, holds_nothing_in_the_end)
    const struct CMUnitTest tests[] = {
        TEST(allocations_are_apart_and_aligned),
        TEST(overhead_is_bounded),
        TEST(a_gpu_keeps_memory_only_once_it_is_wanted_again),
        TEST(idle_memory_makes_way),
        TEST(only_a_start_can_be_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
