#include "launch/reverse.h"

#include "ompicc/calls.h"
#include "ompicc/reverse.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EAGER_LOOKS = 2000, NAP_MICROSECONDS = 50, ALIGNMENT = 256 };

typedef struct {
    unsigned flags;
    size_t size;
    char *bytes;   /* The item on the host. */
    void *base;    /* What the device's base stands for. */
    void *storage; /* NULL if the bytes are the original's. */
} Passed;

struct ReverseServer {
    Device *device;
    const Site *site;
    OmpiccSlab memory;
    unsigned sent, received;
    pthread_t thread;
    atomic_bool is_stopped;
    LIST(Passed) passed;
    LIST(void *) places;
};

/* The regions of all loaded files -------------------------------------------------------------- */

static pthread_mutex_t regions_lock = PTHREAD_MUTEX_INITIALIZER;
static struct ompicc_reverse_region *regions;

EXPORT void ompicc_register_reverse(struct ompicc_reverse_region *region)
{
    pthread_mutex_lock(&regions_lock);
    region->next = regions;
    regions = region;
    pthread_mutex_unlock(&regions_lock);
}

EXPORT void ompicc_unregister_reverse(struct ompicc_reverse_region *region)
{
    pthread_mutex_lock(&regions_lock);
    struct ompicc_reverse_region **link = &regions;
    while (*link != region)
        link = &(*link)->next;
    *link = region->next;
    pthread_mutex_unlock(&regions_lock);
}

static const struct ompicc_reverse_region *find_region(uint64_t key)
{
    pthread_mutex_lock(&regions_lock);
    const struct ompicc_reverse_region *region = regions;
    while (region && region->key != key)
        region = region->next;
    pthread_mutex_unlock(&regions_lock);
    return region;
}

/* The channel ---------------------------------------------------------------------------------- */

static struct ompicc_channel *channel(const ReverseServer *server)
{
    return server->memory.host;
}

static void put(ReverseServer *server, unsigned value)
{
    unsigned number = ++server->sent;
    __atomic_store_n(&channel(server)->to_device[number % OMPICC_RING_WORDS],
                     (uint64_t)number << 32 | value, __ATOMIC_RELEASE);
}

/* Returns false if the kernel has ended, which it does in the middle of a turn only by a fault. */
static bool await(ReverseServer *server, unsigned *value)
{
    unsigned number = server->received + 1;
    for (unsigned looks = 0;; looks += looks < EAGER_LOOKS) {
        bool has_ended = server->is_stopped;
        uint64_t word = __atomic_load_n(&channel(server)->to_host[number % OMPICC_RING_WORDS],
                                        __ATOMIC_ACQUIRE);
        *value = (unsigned)word;
        if (word >> 32 == number)
            break;
        if (has_ended)
            return false;
        if (looks < EAGER_LOOKS)
            sched_yield();
        else
            usleep(NAP_MICROSECONDS);
    }
    server->received = number;
    return true;
}

static unsigned get(ReverseServer *server)
{
    unsigned value;
    if (!await(server, &value))
        pthread_exit(NULL);
    return value;
}

static uint64_t get_long(ReverseServer *server)
{
    uint64_t low = get(server);
    return (uint64_t)get(server) << 32 | low;
}

static bool ends_batch(size_t done)
{
    return (done / sizeof(unsigned) + 1) % OMPICC_RING_BATCH == 0;
}

static void get_bytes(ReverseServer *server, char *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += sizeof(unsigned)) {
        unsigned value = get(server);
        memcpy(bytes + done, &value, lesser(sizeof value, size - done));
        if (ends_batch(done))
            put(server, 0);
    }
}

static void put_bytes(ReverseServer *server, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += sizeof(unsigned)) {
        unsigned value = 0;
        memcpy(&value, bytes + done, lesser(sizeof value, size - done));
        put(server, value);
        if (ends_batch(done))
            get(server);
    }
}

/* Mapping -------------------------------------------------------------------------------------- */

/* The host storage that device storage corresponds to, or NULL. */
static char *original_of(Device *device, OmpiccAddress address, size_t size)
{
    char *original = NULL;
    pthread_mutex_lock(&device->table.lock);
    FOR_EACH_BLOCK (block, &device->table, 1, UINTPTR_MAX)
        if (address >= block->address &&
            address + greater(size, 1) <= block_translate(block, block->end))
            original = (char *)block->begin + (address - block->address);
    pthread_mutex_unlock(&device->table.lock);
    bool is_shared = device->shares_host_memory && is_host_memory(address);
    return !original && is_shared ? (char *)address : original;
}

static void take_item(ReverseServer *server)
{
    Passed passed = {.flags = get(server)};
    OmpiccAddress base = get_long(server), begin = base + get_long(server);
    passed.size = get_long(server);
    if (!(passed.flags & OMPICC_REVERSE_PRIVATE))
        passed.bytes = original_of(server->device, begin, passed.size);
    if (!passed.bytes && passed.size) {
        passed.storage = allocate_zeroed(passed.size + 2 * (size_t)ALIGNMENT);
        passed.bytes = (char *)round_up((uintptr_t)passed.storage, ALIGNMENT) + begin % ALIGNMENT;
    }
    /* A pointer that matches nothing keeps its value. */
    passed.base = (void *)(passed.bytes ? (uintptr_t)passed.bytes - (begin - base) : base);
    if (!passed.storage && (!(passed.flags & OMPICC_REVERSE_ALWAYS) || passed.base == (void *)base))
        passed.size = 0;
    bool is_wanted = passed.size && passed.flags & OMPICC_REVERSE_TO;
    put(server, is_wanted);
    get_bytes(server, passed.bytes, is_wanted ? passed.size : 0);
    LIST_ADD(server->passed, passed);
}

static void run_region(ReverseServer *server)
{
    const struct ompicc_reverse_region *region = find_region(get_long(server));
    if (!region)
        report_fatal(server->site, "the file of a region with device(ancestor: 1) was unloaded");
    server->places.count = 0;
    FOR_EACH (passed, server->passed)
        LIST_ADD(server->places,
                 passed->flags & OMPICC_REVERSE_POINTEE ? (void *)&passed->base : passed->base);
    region->run(server->places.items);
    put(server, 0);
    FOR_EACH (passed, server->passed) {
        if (passed->flags & OMPICC_REVERSE_FROM) {
            put(server, passed->size > 0);
            put_bytes(server, passed->bytes, passed->size);
            get(server);
        }
        free(passed->storage);
    }
    server->passed.count = 0;
}

/* The thread ----------------------------------------------------------------------------------- */

static void *serve(void *server)
{
    for (unsigned request; await(server, &request);) {
        if (request == OMPICC_REVERSE_ITEM)
            take_item(server);
        else
            run_region(server);
    }
    return NULL;
}

OmpiccAddress reverse_start(Queue *queue, ReverseServer **server)
{
    if (!*server) {
        *server = allocate_zeroed(sizeof **server);
        (*server)->device = queue->device;
        queue_check(queue,
                    queue->module->allocate(queue->device->target.facts->handle,
                                            OMPICC_MEMORY_HOST_VISIBLE,
                                            sizeof(struct ompicc_channel), &(*server)->memory),
                    "prepare for reverse offload");
        memset(channel(*server), 0, sizeof(struct ompicc_channel));
    }
    (*server)->site = queue->site;
    (*server)->is_stopped = false;
    int error = pthread_create(&(*server)->thread, NULL, serve, *server);
    if (error)
        report_fatal(queue->site, "cannot start a thread for reverse offload: %s", strerror(error));
    return (*server)->memory.address;
}

void reverse_stop(ReverseServer *server)
{
    server->is_stopped = true;
    pthread_join(server->thread, NULL);
}
