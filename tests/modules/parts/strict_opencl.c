/* A library to preload in front of PoCL, which holds us to the specification where PoCL is lenient.
 * A variable with the name of a property, such as CL_DEVICE_ADDRESS_BITS=32, makes the device state
 * that value instead of its own, and it is then held to that too. With STRICT_RESIDENCY, a kernel of the
 * program's must have every buffer on the device among its arguments. */
#include "stand_in.h"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <dlfcn.h>
#include <pthread.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))
#define PROPERTY(name, size) {name, #name, size}

enum { TEXT, MOST_OBJECTS = 4096, MOST_BUFFERS = 256, UNRESTRICTED_SIZE_INTEL = 1 << 23 };

static const struct {
    cl_device_info property;
    const char *name;
    size_t size; /* of each number */
} properties[] = {
    PROPERTY(CL_DEVICE_NAME, TEXT),
    PROPERTY(CL_DEVICE_PROFILE, TEXT),
    PROPERTY(CL_DEVICE_VERSION, TEXT),
    PROPERTY(CL_DEVICE_OPENCL_C_VERSION, TEXT),
    PROPERTY(CL_DRIVER_VERSION, TEXT),
    PROPERTY(CL_DEVICE_EXTENSIONS, TEXT),
    PROPERTY(CL_DEVICE_VENDOR_ID, 4),
    PROPERTY(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, 4),
    PROPERTY(CL_DEVICE_DOUBLE_FP_CONFIG, 8),
    PROPERTY(CL_DEVICE_AVAILABLE, 4),
    PROPERTY(CL_DEVICE_COMPILER_AVAILABLE, 4),
    PROPERTY(CL_DEVICE_ADDRESS_BITS, 4),
    PROPERTY(CL_DEVICE_ENDIAN_LITTLE, 4),
    PROPERTY(CL_DEVICE_HOST_UNIFIED_MEMORY, 4),
    PROPERTY(CL_DEVICE_TYPE, 8),
    PROPERTY(CL_DEVICE_SVM_CAPABILITIES, 8),
    PROPERTY(CL_DEVICE_GLOBAL_MEM_SIZE, 8),
    PROPERTY(CL_DEVICE_LOCAL_MEM_SIZE, 8),
    PROPERTY(CL_DEVICE_MAX_MEM_ALLOC_SIZE, 8),
    PROPERTY(CL_DEVICE_MAX_PARAMETER_SIZE, 8),
    PROPERTY(CL_DEVICE_MAX_WORK_GROUP_SIZE, 8),
    PROPERTY(CL_DEVICE_MAX_WORK_ITEM_SIZES, 8),
};

/* What is known of a program, a kernel or a block of SVM, by its address. */
typedef struct {
    const void *address;
    size_t svm_size;
    bool is_from_binary, is_buffer;
    cl_mem *buffers;            /* a kernel's arguments, where they are buffers */
    pthread_t arguments_setter; /* until the kernel is queued */
} Object;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Object objects[MOST_OBJECTS];
static _Atomic(cl_device_id) the_device;

static Object *object_at(const void *address)
{
    pthread_mutex_lock(&lock);
    Object *object = objects;
    while (object->address && object->address != address)
        object++;
    FORBID(object == &objects[MOST_OBJECTS - 1]);
    object->address = address;
    pthread_mutex_unlock(&lock);
    return object;
}

/* Returns the size of the value. Several numbers have commas between them. */
static size_t parse_value(char *text, size_t number_size, char *value)
{
    if (number_size == TEXT)
        return (size_t)(stpcpy(value, text) + 1 - value);
    size_t size = 0;
    for (; *text; size += number_size, text += *text == ',') {
        cl_ulong number = strtoul(text, &text, 0);
        memcpy(value + size, &number, number_size);
    }
    return size;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info property, size_t room, void *value,
                       size_t *size)
{
    the_device = device;
    for (size_t i = 0; i < sizeof properties / sizeof *properties; i++) {
        char *text = getenv(properties[i].name), stated[256];
        if (properties[i].property != property || !text)
            continue;
        size_t needed = parse_value(text, properties[i].size, stated);
        FORBID(value && room < needed);
        if (value)
            memcpy(value, stated, needed);
        if (size)
            *size = needed;
        return CL_SUCCESS;
    }
    return REAL(clGetDeviceInfo)(device, property, room, value, size);
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info property, size_t room,
                         void *value, size_t *size)
{
    const char *name = getenv("CL_PLATFORM_NAME");
    if (property != CL_PLATFORM_NAME || !name)
        return REAL(clGetPlatformInfo)(platform, property, room, value, size);
    snprintf(value, room, "%s", name);
    return CL_SUCCESS;
}

static size_t limit(cl_device_info property, int index)
{
    size_t values[3];
    clGetDeviceInfo(the_device, property, sizeof values, values, NULL);
    return values[index];
}

/* Returns the flags that PoCL knows. */
static cl_mem_flags check_size(size_t size, cl_mem_flags flags)
{
    const char *platform = getenv("CL_PLATFORM_NAME");
    FORBID(flags & UNRESTRICTED_SIZE_INTEL && !(platform && strstr(platform, "Intel")));
    FORBID(size == 0 ||
           (size > limit(CL_DEVICE_MAX_MEM_ALLOC_SIZE, 0) && !(flags & UNRESTRICTED_SIZE_INTEL)));
    return flags & ~(cl_mem_flags)UNRESTRICTED_SIZE_INTEL;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *code)
{
    cl_mem buffer = REAL(clCreateBuffer)(context, check_size(size, flags), size, host, code);
    if (buffer)
        object_at(buffer)->is_buffer = !(flags & CL_MEM_ALLOC_HOST_PTR);
    return buffer;
}

cl_int clReleaseMemObject(cl_mem buffer)
{
    object_at(buffer)->is_buffer = false;
    return REAL(clReleaseMemObject)(buffer);
}

void *clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
    size_t offered = limit(CL_DEVICE_SVM_CAPABILITIES, 0);
    flags = check_size(size, flags);
    FORBID(!offered || alignment > sizeof(cl_long16));
    FORBID(flags & CL_MEM_SVM_FINE_GRAIN_BUFFER && !(offered & CL_DEVICE_SVM_FINE_GRAIN_BUFFER));
    void *memory = REAL(clSVMAlloc)(context, flags, size, alignment);
    if (memory)
        object_at(memory)->svm_size = size;
    return memory;
}

void clSVMFree(cl_context context, void *memory)
{
    FORBID(!object_at(memory)->svm_size);
    object_at(memory)->svm_size = 0;
    REAL(clSVMFree)(context, memory);
}

cl_int clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool blocks, void *to, const void *from,
                          size_t size, cl_uint count, const cl_event *awaited, cl_event *event)
{
    FORBID(size == 0 || ((char *)to < (char *)from + size && (char *)from < (char *)to + size));
    return REAL(clEnqueueSVMMemcpy)(queue, blocks, to, from, size, count, awaited, event);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *sizes, const unsigned char **binaries,
                                     cl_int *states, cl_int *code)
{
    cl_program program =
        REAL(clCreateProgramWithBinary)(context, count, devices, sizes, binaries, states, code);
    object_at(program)->is_from_binary = true;
    return program;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                      const char *options, void (*notify)(cl_program, void *), void *context)
{
    FORBID(object_at(program)->is_from_binary && options);
    object_at(program)->is_from_binary = false;
    char *known = options ? strdup(options) : NULL,
         *intels = known ? strstr(known, "-cl-intel") : NULL;
    if (intels)
        memset(intels, ' ', strcspn(intels, " "));
    cl_int code = REAL(clBuildProgram)(program, count, devices, known, notify, context);
    free(known);
    return code;
}

static void take_kernel(cl_kernel kernel)
{
    Object *object = object_at(kernel);
    FORBID(object->arguments_setter && object->arguments_setter != pthread_self());
    object->arguments_setter = pthread_self();
    sched_yield();
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    take_kernel(kernel);
    FORBID((index + 1) * size > limit(CL_DEVICE_MAX_PARAMETER_SIZE, 0));
    Object *object = object_at(kernel);
    if (!object->buffers)
        object->buffers = (cl_mem *)calloc(MOST_BUFFERS, sizeof(cl_mem));
    object->buffers[index] = value && size == sizeof(cl_mem) ? *(const cl_mem *)value : NULL;
    return REAL(clSetKernelArg)(kernel, index, size, value);
}

cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info kind, size_t size,
                           const void *value)
{
    take_kernel(kernel);
    for (size_t i = 0; kind == CL_KERNEL_EXEC_INFO_SVM_PTRS && i < size / sizeof(void *); i++)
        FORBID(!object_at(((void *const *)value)[i])->svm_size);
    return REAL(clSetKernelExecInfo)(kernel, kind, size, value);
}

static void check_residency(cl_kernel kernel)
{
    char name[256];
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    const cl_mem *buffers = object_at(kernel)->buffers;
    for (const Object *object = objects; object->address && strcmp(name, "read_out") != 0;
         object++) {
        bool is_passed = false;
        for (int i = 0; buffers && i < MOST_BUFFERS; i++)
            is_passed |= buffers[i] == object->address;
        FORBID(object->is_buffer && !is_passed);
    }
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint rank,
                              const size_t *offsets, const size_t *global, const size_t *local,
                              cl_uint count, const cl_event *awaited, cl_event *event)
{
    size_t group_size = 1;
    take_kernel(kernel);
    if (getenv("STRICT_RESIDENCY"))
        check_residency(kernel);
    for (cl_uint axis = 0; axis < rank; axis++) {
        FORBID(global[axis] == 0 || global[axis] > UINT32_MAX || global[axis] % local[axis] != 0);
        FORBID(local[axis] > limit(CL_DEVICE_MAX_WORK_ITEM_SIZES, (int)axis));
        group_size *= local[axis];
    }
    FORBID(group_size > limit(CL_DEVICE_MAX_WORK_GROUP_SIZE, 0));
    cl_int code = REAL(clEnqueueNDRangeKernel)(queue, kernel, rank, offsets, global, local, count,
                                               awaited, event);
    object_at(kernel)->arguments_setter = 0;
    return code;
}
