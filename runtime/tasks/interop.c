/* `omp interop` and `omp dispatch`: how a program hands our devices to other libraries.
 *
 * An interop object with `targetsync` owns a queue of the device's module. We put nothing in it:
 * the program does, and `use` and `destroy` wait for that work. */
#include "base/report.h"
#include "calls/routines.h"
#include "device/device.h"
#include "device/lifetime.h"
#include "device/signals.h"
#include "tasks/task.h"

#include <stdlib.h>

/* The values of omp_interop_property_t, negated. */
enum {
    FOREIGN_ID = 1,
    FOREIGN_NAME,
    VENDOR,
    VENDOR_NAME,
    DEVICE_NUMBER,
    PLATFORM,
    DEVICE,
    CONTEXT,
    QUEUE,
    PROPERTY_END
};

/* The values of omp_interop_rc_t. A property's type is the code for asking it as another. */
typedef enum {
    NO_VALUE = 1,
    SUCCESS = 0,
    EMPTY = -1,
    OUT_OF_RANGE = -2,
    TYPE_INTEGER = -3,
    TYPE_POINTER = -4,
    TYPE_STRING = -5,
    OTHER = -6,
} Outcome;

static const struct {
    const char *name;
    const char *opencl_type, *cuda_type;
} properties[PROPERTY_END] = {
    [FOREIGN_ID] = {"fr_id", "omp_interop_fr_t", "omp_interop_fr_t"},
    [FOREIGN_NAME] = {"fr_name", "const char *", "const char *"},
    [VENDOR] = {"vendor", "int", "int"},
    [VENDOR_NAME] = {"vendor_name", "const char *", "const char *"},
    [DEVICE_NUMBER] = {"device_num", "int", "int"},
    [PLATFORM] = {"platform", "cl_platform_id", NULL},
    [DEVICE] = {"device", "cl_device_id", "CUdevice"},
    [CONTEXT] = {"device_context", "cl_context", "CUcontext"},
    [QUEUE] = {"targetsync", "cl_command_queue", "CUstream"},
};

typedef struct {
    Outcome type; /* SUCCESS for a property that has no value */
    intptr_t bits;
} Value;

typedef struct {
    const Site *site;
    const Device *device; /* NULL for the host */
    OmpiccModuleQueue *queue;
    Value values[PROPERTY_END];
} Interop;

static void check(const Interop *interop, OmpiccStatus status)
{
    if (status != OMPICC_OK)
        report_fatal(interop->site, "the queue of this interop object failed on device %d: %s",
                     interop->device->number, interop->device->target.module->error_text());
}

static void require_vendor(const Interop *interop)
{
    lifetime_enter(interop->site);
    lifetime_require_vendor(interop->device, interop->site);
}

static bool is_cuda(const Interop *interop)
{
    return interop->device && interop->device->target.kind->dialect == OMPICC_CUDA;
}

/* The numbers are those of OpenMP's Additional Definitions. */
static void describe_foreign_runtime(Interop *interop, bool has_queue, bool prefers_cuda_runtime)
{
    enum { CUDA = 1, CUDA_DRIVER = 2, OPENCL = 3, UNKNOWN_VENDOR = 0, NVIDIA = 11 };
    const Target *target = &interop->device->target;
    OmpiccNativeHandles handles;
    require_vendor(interop);
    VendorStart saved;
    signals_before_vendor_starts(&saved);
    OmpiccStatus status = target->module->create_queue(target->facts->handle, &interop->queue);
    signals_after_vendor_starts(&saved);
    check(interop, status);
    target->module->native_handles(interop->queue, &handles);
    device_find(interop->device->number)->takes_foreign_pointers = true;
    lifetime_vendor_was_called();
    lifetime_leave();

    bool cuda = is_cuda(interop);
    Value *values = interop->values;
    values[FOREIGN_ID] = (Value){TYPE_INTEGER, cuda ? CUDA_DRIVER : OPENCL};
    values[FOREIGN_NAME] = (Value){TYPE_STRING, (intptr_t)(cuda ? "cuda_driver" : "opencl")};
    /* The handles are the primary context's, so they serve both of CUDA's interfaces. */
    if (cuda && prefers_cuda_runtime) {
        values[FOREIGN_ID].bits = CUDA;
        values[FOREIGN_NAME].bits = (intptr_t)"cuda";
    }
    values[VENDOR] = (Value){TYPE_INTEGER, cuda ? NVIDIA : UNKNOWN_VENDOR};
    values[VENDOR_NAME] = (Value){TYPE_STRING, (intptr_t)(cuda ? "nvidia" : target->facts->vendor)};
    values[PLATFORM] = (Value){cuda ? SUCCESS : TYPE_POINTER, (intptr_t)handles.platform};
    values[DEVICE] = (Value){cuda ? TYPE_INTEGER : TYPE_POINTER, (intptr_t)handles.device};
    values[CONTEXT] = (Value){TYPE_POINTER, (intptr_t)handles.context};
    values[QUEUE] = (Value){has_queue ? TYPE_POINTER : SUCCESS, (intptr_t)handles.queue};
}

EXPORT unsigned long ompicc_interop_init(struct ompicc_construct *construct, int has_queue,
                                         int prefers_cuda_runtime)
{
    Interop *interop = allocate_zeroed(sizeof *interop);
    interop->site = construct->site;
    interop->device = ompicc_bind_device(construct) ? NULL : device_find(construct->device);
    interop->values[DEVICE_NUMBER] =
        (Value){TYPE_INTEGER, interop->device ? interop->device->number : device_count()};
    if (interop->device && !interop->device->target.kind->is_native)
        describe_foreign_runtime(interop, has_queue, prefers_cuda_runtime);
    return (uintptr_t)interop;
}

EXPORT void ompicc_interop_use(unsigned long handle)
{
    const Interop *interop = (const Interop *)handle;
    if (!interop || !interop->queue)
        return;
    require_vendor(interop);
    check(interop, interop->device->target.module->wait(interop->queue));
    lifetime_leave();
}

EXPORT void ompicc_interop_destroy(unsigned long handle)
{
    Interop *interop = (Interop *)handle;
    ompicc_interop_use(handle);
    if (interop && interop->queue)
        interop->device->target.module->destroy_queue(interop->queue);
    free(interop);
}

static bool is_property(int property)
{
    return property < 0 && property > -PROPERTY_END;
}

static intptr_t read_property(const Interop *interop, int property, Outcome type, int *code)
{
    Outcome outcome = SUCCESS;
    if (!interop)
        outcome = EMPTY;
    else if (!is_property(property))
        outcome = OUT_OF_RANGE;
    else if (interop->values[-property].type == SUCCESS)
        outcome = NO_VALUE;
    else if (interop->values[-property].type != type)
        outcome = interop->values[-property].type;
    if (code)
        *code = outcome;
    return outcome == SUCCESS ? interop->values[-property].bits : 0;
}

EXPORT intptr_t ompicc_get_interop_int(const Interop *interop, int property, int *code)
{
    return read_property(interop, property, TYPE_INTEGER, code);
}

EXPORT void *ompicc_get_interop_ptr(const Interop *interop, int property, int *code)
{
    return (void *)read_property(interop, property, TYPE_POINTER, code);
}

EXPORT const char *ompicc_get_interop_str(const Interop *interop, int property, int *code)
{
    return (const char *)read_property(interop, property, TYPE_STRING, code);
}

EXPORT int ompicc_get_num_interop_properties(const Interop *interop)
{
    (void)interop;
    return 0; /* It counts only those that an implementation adds. */
}

EXPORT const char *ompicc_get_interop_name(const Interop *interop, int property)
{
    (void)interop;
    return is_property(property) ? properties[-property].name : NULL;
}

EXPORT const char *ompicc_get_interop_type_desc(const Interop *interop, int property)
{
    if (!interop || !is_property(property) || interop->values[-property].type == SUCCESS)
        return NULL;
    return is_cuda(interop) ? properties[-property].cuda_type : properties[-property].opencl_type;
}

EXPORT const char *ompicc_get_interop_rc_desc(const Interop *interop, int code)
{
    static const char *const descriptions[] = {
        "the property has no value here", "success",
        "the object is omp_interop_none", "there is no such property",
        "the property is an integer",     "the property is a pointer",
        "the property is a string",       "another error",
    };
    (void)interop;
    return code <= NO_VALUE && code >= OTHER ? descriptions[NO_VALUE - code] : NULL;
}

EXPORT void *ompicc_get_opencl_buffer(const void *pointer, int number, size_t *offset)
{
    Device *device;
    if (!device_for_routine(number, "ompicc_get_opencl_buffer", &device) || !device)
        return NULL;
    const Target *target = &device->target;
    return target->module->native_buffer(target->facts->handle, (uintptr_t)pointer, offset);
}

EXPORT int ompicc_exchange_default_device(int number)
{
    int previous = ompicc_get_default_device();
    ompicc_set_default_device(number);
    return previous;
}

EXPORT void *ompicc_device_argument(int is_wanted, const volatile void *pointer)
{
    void *host = (void *)pointer;
    void *device = is_wanted ? ompicc_get_mapped_ptr(host, ompicc_get_default_device()) : NULL;
    return device ? device : host;
}

STANDARD_NAME(get_interop_int);
STANDARD_NAME(get_interop_ptr);
STANDARD_NAME(get_interop_str);
STANDARD_NAME(get_num_interop_properties);
STANDARD_NAME(get_interop_name);
STANDARD_NAME(get_interop_type_desc);
STANDARD_NAME(get_interop_rc_desc);
