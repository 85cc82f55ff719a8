/* The cpu module has one device: the job's share of the host's processors. */
#include "cpu/cpu_module.h"

#include "common/description.h"
#include "common/failure.h"
#include "common/share.h"

#include <pthread.h>
#include <stdio.h>

/* Team variables lie in ordinary memory. This much of it stays in a core's first cache. */
enum { LOCAL_MEMORY = 32 * 1024 };

static pthread_once_t searched = PTHREAD_ONCE_INIT;
static OmpiccModuleDevice the_device = {.name = "host processor", .vendor = "unknown"};
static OmpiccModuleQueue the_queue = {&the_device};

/* Only the first processor's entry is read: the system takes long to write the others. */
static void read_names(OmpiccModuleDevice *device)
{
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (!file)
        return;
    for (char line[256]; fgets(line, sizeof line, file) && *line != '\n';) {
        sscanf(line, "vendor_id : %127[^\n]", device->vendor);
        if (sscanf(line, "model name : %127[^\n]", device->name) == 1)
            break;
    }
    fclose(file);
}

static void search(void)
{
    uint64_t memory = share_memory();
    read_names(&the_device);
    the_device.facts = (OmpiccDeviceFacts){
        .handle = &the_device,
        .kind = OMPICC_DEVICE_CPU,
        .name = the_device.name,
        .vendor = the_device.vendor,
        .physical_identity = "cpu",
        .cache_identity = "cpu",
        .compute_units = share_thread_count(),
        .largest_group = LARGEST_GROUP,
        .local_memory = LOCAL_MEMORY,
        .memory = memory,
        .largest_allocation = memory,
        .target = OMPICC_TARGET_CPU,
        .reaches_host_memory = true,
        .hears_host = true,
    };
}

const OmpiccDeviceFacts *device_find(size_t index)
{
    pthread_once(&searched, search);
    omissions_report(&(Omissions){0});
    return index == 0 ? &the_device.facts : NULL;
}

void device_describe(OmpiccModuleDevice *device, OmpiccDescribeLine *line, void *context)
{
    const Description *out = &(Description){line, context};
    description_add(out, "Device name", "%s", device->name);
    description_add(out, "Device vendor", "%s", device->vendor);
    description_add_limits(out, &device->facts);
    description_add_flag(out, "Unified host memory", true);
    description_add_flag(out, "Supports \"double\" type", true);
}

OmpiccStatus queue_create(OmpiccModuleDevice *device, OmpiccModuleQueue **queue)
{
    (void)device;
    *queue = &the_queue;
    return OMPICC_OK;
}

void queue_destroy(OmpiccModuleQueue *queue)
{
    (void)queue;
}

void queue_native_handles(OmpiccModuleQueue *queue, OmpiccNativeHandles *handles)
{
    (void)queue;
    *handles = (OmpiccNativeHandles){0};
}

OmpiccStatus queue_wait(OmpiccModuleQueue *queue)
{
    (void)queue;
    return OMPICC_OK;
}
