/* How large a kernel's groups may be, and how many a compute unit holds. OpenCL has no query for
 * the second, and NVIDIA answers the first with 256 whatever the kernel. Both follow from the
 * registers that the kernel uses, which NVIDIA's assembler logs, but only when the driver's own
 * cache misses. So a new binary, which is PTX text, is made unique with a comment and assembled
 * once; the count is then kept in a byte after its end. */
#include "opencl/opencl_module.h"

#include "common/failure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    WARP = 32,
    REGISTER_FILES = 4, /* in a compute unit */
    REGISTERS_PER_FILE = 16384,
    REGISTER_GRANULE = 8,
    STAMP_SIZE = 64,
};

static unsigned registers_in_log(const char *log)
{
    static const char lead[] = ": Used ";
    unsigned long most = 0;
    for (const char *found = log; (found = strstr(found, lead)); found++) {
        unsigned long registers = strtoul(found + strlen(lead), NULL, 10);
        if (registers > most && registers <= UINT8_MAX)
            most = registers;
    }
    return (unsigned)most;
}

static OmpiccStatus count_registers(OmpiccModuleDevice *device, const OmpiccBinary *binary,
                                    unsigned *registers)
{
    cl_program program;
    char *log;
    TRY(compiler_build_binary(device, binary, &program));
    OmpiccStatus status = compiler_read_log(device, program, &log);
    loader.clReleaseProgram(program);
    TRY(status);
    *registers = registers_in_log(log);
    free(log);
    return OMPICC_OK;
}

OmpiccStatus occupancy_annotate(OmpiccModuleDevice *device, OmpiccBinary *binary)
{
    if (!device->has[FEATURE_PTX])
        return OMPICC_OK;
    char *text = realloc(binary->bytes, binary->size + STAMP_SIZE + 1);
    if (!text)
        return failure_of_host_memory();
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    size_t length = strnlen(text, binary->size);
    length +=
        (size_t)snprintf(text + length, STAMP_SIZE, "\n// %ld.%ld\n", now.tv_sec, now.tv_nsec);
    *binary = (OmpiccBinary){text, length + 1};
    unsigned registers;
    TRY(count_registers(device, binary, &registers));
    text[binary->size++] = (char)registers;
    return OMPICC_OK;
}

unsigned occupancy_take_registers(const OmpiccModuleDevice *device, OmpiccBinary *binary)
{
    if (!device->has[FEATURE_PTX] || binary->size == 0)
        return 0;
    return ((const unsigned char *)binary->bytes)[--binary->size];
}

static uint32_t threads_that_registers_allow(unsigned registers)
{
    unsigned allotted = (registers + REGISTER_GRANULE - 1) / REGISTER_GRANULE * REGISTER_GRANULE;
    return REGISTERS_PER_FILE / (allotted * WARP) * REGISTER_FILES * WARP;
}

uint32_t occupancy_largest_group(const OmpiccModuleDevice *device, const KernelNeeds *needs)
{
    uint64_t largest = needs->registers ? threads_that_registers_allow(needs->registers)
                                        : needs->stated_largest_group;
    return (uint32_t)least(largest, device->facts.largest_group);
}

typedef struct {
    uint64_t capability, threads, groups, local_kilobytes;
} ComputeUnit;

/* A row holds from its compute capability up to the next row's. */
static const ComputeUnit nvidia_units[] = {
    {0, 2048, 32, 64},   {70, 2048, 32, 96},  {75, 1024, 16, 64},  {80, 2048, 32, 164},
    {86, 1536, 16, 100}, {89, 1536, 24, 100}, {90, 2048, 32, 228}, {110, 1536, 24, 100},
};

/* For other vendors this is an estimate, from what GPUs of today hold. */
static ComputeUnit unit_of(const OmpiccModuleDevice *device)
{
    if (device->driver != DRIVER_NVIDIA)
        return (ComputeUnit){0, 2048, 16, device->facts.local_memory / 1024};
    uint64_t capability = 10 * property_number(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
                          property_number(device, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
    size_t row = COUNT_OF(nvidia_units) - 1;
    while (nvidia_units[row].capability > capability)
        row--;
    return nvidia_units[row];
}

uint32_t occupancy_resident_groups(const OmpiccModuleDevice *device, const KernelNeeds *needs,
                                   uint32_t group_size)
{
    if (device->facts.kind == OMPICC_DEVICE_CPU)
        return 1;
    ComputeUnit unit = unit_of(device);
    if (needs->registers)
        unit.threads = least(unit.threads, threads_that_registers_allow(needs->registers));
    uint64_t warps = (group_size + WARP - 1) / WARP;
    uint64_t groups = least(unit.groups, unit.threads / WARP / warps);
    if (needs->local_memory)
        groups = least(groups, unit.local_kilobytes * 1024 / needs->local_memory);
    return groups > 0 ? (uint32_t)groups : 1;
}
