/* Decides, from what a device says and what we know of its vendor, which features we use, how
 * its memory is addressed and how its kernels are compiled. */
#include "opencl/opencl_module.h"

#include "common/failure.h"
#include "common/share.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIMENSIONS = 16 };

static const char *const feature_names[] = {
#define X(name, spelling) spelling,
    FEATURES(X)
#undef X
};

/* The embedded profile makes optional what C's `long` and `float` need. */
static bool has_arithmetic_of_c(const OmpiccModuleDevice *device)
{
    const uint64_t wanted = CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
    char profile[TEXT_SIZE];
    property_text(device, CL_DEVICE_PROFILE, profile);
    return strcmp(profile, "EMBEDDED_PROFILE") != 0 ||
           (property_has_extension(device, "cles_khr_int64") &&
            (property_number(device, CL_DEVICE_SINGLE_FP_CONFIG) & wanted) == wanted);
}

static OmpiccStatus check_usable(const OmpiccModuleDevice *device)
{
    bool host_is_little = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    const char *lack = NULL;
    if (!property_number(device, CL_DEVICE_AVAILABLE))
        lack = "is not available";
    else if (!property_number(device, CL_DEVICE_COMPILER_AVAILABLE))
        lack = "has no compiler";
    else if (property_version(device, CL_DEVICE_VERSION) < 12 ||
             property_version(device, CL_DEVICE_OPENCL_C_VERSION) < 12)
        lack = "is older than OpenCL 1.2";
    else if (property_number(device, CL_DEVICE_ADDRESS_BITS) != 64)
        lack = "does not have 64-bit addresses";
    else if ((property_number(device, CL_DEVICE_ENDIAN_LITTLE) != 0) != host_is_little)
        lack = "does not have the host's byte order";
    else if (!has_arithmetic_of_c(device))
        lack = "lacks 64-bit integers or IEEE 754 arithmetic";
    /* oneAPI installs this. As an accelerator it would come before the real devices. */
    else if (strstr(device->name, "FPGA Emulation"))
        lack = "only emulates hardware";
    /* Mesa's software renderer does so in silence, lest a shader hang. */
    else if (strstr(device->name, "llvmpipe"))
        lack = "ends a kernel's loops after 65535 iterations";
    return lack ? failure(OMPICC_UNSUPPORTED, "'%s' %s", device->name, lack) : OMPICC_OK;
}

/* NVIDIA's compiler has the generic space although the device does not say so. */
static bool has_generic_space(const OmpiccModuleDevice *device)
{
    if (device->is_simulator)
        return false;
    if (property_version(device, CL_DEVICE_VERSION) >= 30)
        return device->is_nvidia ||
               property_number(device, CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT);
    return property_version(device, CL_DEVICE_OPENCL_C_VERSION) >= 20;
}

static void read_features(OmpiccModuleDevice *device, const char *platform_name)
{
    bool *has = device->has;
    bool has_calls = loader.clSVMAlloc && property_version(device, CL_DEVICE_VERSION) >= 20;
    uint64_t svm = has_calls ? property_number(device, CL_DEVICE_SVM_CAPABILITIES) : 0;
    has[FEATURE_DOUBLES] = property_number(device, CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
    has[FEATURE_LONG_ATOMICS] =
        device->is_nvidia || property_has_extension(device, "cl_khr_int64_base_atomics");
    has[FEATURE_ROUNDED_DIVISION] =
        property_number(device, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    has[FEATURE_SVM] = svm & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
    has[FEATURE_FINE_SVM] = svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER;
    has[FEATURE_SYSTEM_SVM] = svm & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM;
    has[FEATURE_BUFFER_ADDRESS] = loader.clCreateBufferWithProperties &&
                                  property_has_extension(device, "cl_ext_buffer_device_address");
    has[FEATURE_GENERIC_SPACE] = has_generic_space(device);
    has[FEATURE_FLAT_SPACES] = device->facts.kind == OMPICC_DEVICE_CPU &&
                               strcmp(platform_name, "Portable Computing Language") == 0;
    has[FEATURE_HOST_MEMORY] = property_number(device, CL_DEVICE_HOST_UNIFIED_MEMORY);
    has[FEATURE_CPU] = device->facts.kind == OMPICC_DEVICE_CPU;
    /* The warp operations that kernels use came with compute capability 7. */
    has[FEATURE_PTX] =
        device->is_nvidia && property_number(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) >= 7;
}

static OmpiccStatus mask_feature(OmpiccModuleDevice *device, const char *name, size_t length)
{
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        if (strncmp(feature_names[feature], name, length) == 0 && !feature_names[feature][length]) {
            device->has[feature] = false;
            return OMPICC_OK;
        }
    }
#define X(name, spelling) " " spelling
    return failure(OMPICC_UNSUPPORTED, "OMPICC_OPENCL_MASK names '%.*s', which is none of:%s",
                   (int)length, name, FEATURES(X));
#undef X
}

static OmpiccStatus mask_features(OmpiccModuleDevice *device)
{
    for (const char *rest = getenv("OMPICC_OPENCL_MASK"); rest && *rest;) {
        size_t length = strcspn(rest, ",");
        if (length > 0)
            TRY(mask_feature(device, rest, length));
        rest += length + (rest[length] == ',');
    }
    device->has[FEATURE_HOST_MEMORY] |= device->is_simulator;
    device->has[FEATURE_FINE_SVM] &= device->has[FEATURE_SVM];
    device->has[FEATURE_SYSTEM_SVM] &= device->has[FEATURE_FINE_SVM];
    return OMPICC_OK;
}

/* NVIDIA's SVM is managed memory, whose first use is five times slower than a buffer's. */
static Addressing choose_addressing(const OmpiccModuleDevice *device)
{
    if (device->has[FEATURE_SVM] && !device->is_nvidia)
        return ADDRESSING_SVM;
    return device->has[FEATURE_BUFFER_ADDRESS] ? ADDRESSING_EXTENSION : ADDRESSING_READ_OUT;
}

static const char *address_space_options(const OmpiccModuleDevice *device)
{
    if (!device->has[FEATURE_GENERIC_SPACE])
        return device->has[FEATURE_FLAT_SPACES] ? "-cl-std=CL1.2 -DOMPICC_ANY_FLAT=1"
                                                : "-cl-std=CL1.2 -DOMPICC_ANY_TAGGED=1";
    if (device->is_nvidia || property_version(device, CL_DEVICE_VERSION) < 30)
        return "-cl-std=CL2.0 -DOMPICC_ANY_GENERIC=1";
    return "-cl-std=CL3.0 -DOMPICC_ANY_GENERIC=1";
}

/* The simulator cannot run all that its own optimiser makes, such as rotations. */
static void choose_options(OmpiccModuleDevice *device)
{
    const bool *has = device->has;
    snprintf(device->options, sizeof device->options, "-w %s -DOMPICC_NVIDIA=%u%s%s%s%s",
             address_space_options(device),
             has[FEATURE_PTX]
                 ? (unsigned)property_number(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV)
                 : 0,
             has[FEATURE_DOUBLES] ? "" : " -DOMPICC_NO_DOUBLES=1",
             has[FEATURE_LONG_ATOMICS] ? "" : " -DOMPICC_NO_LONG_ATOMICS=1",
             has[FEATURE_ROUNDED_DIVISION] ? " -cl-fp32-correctly-rounded-divide-sqrt" : "",
             device->is_simulator ? " -DOMPICC_SIMULATED=1 -Drestrict= -cl-opt-disable" : "");
}

static bool read_pci_address(const OmpiccModuleDevice *device, cl_uint address[4])
{
    if (property_has_extension(device, "cl_khr_pci_bus_info"))
        return loader.clGetDeviceInfo(device->id, DEVICE_PCI_BUS_INFO_KHR, 4 * sizeof *address,
                                      address, NULL) == CL_SUCCESS;
    if (!device->is_nvidia)
        return false;
    cl_uint slot = (cl_uint)property_number(device, DEVICE_PCI_SLOT_ID_NV);
    address[0] = (cl_uint)property_number(device, DEVICE_PCI_DOMAIN_ID_NV);
    address[1] = (cl_uint)property_number(device, DEVICE_PCI_BUS_ID_NV);
    address[2] = slot >> 3;
    address[3] = slot & 7;
    return true;
}

static void read_identities(OmpiccModuleDevice *device)
{
    char platform[TEXT_SIZE], driver[TEXT_SIZE];
    cl_uint pci[4];
    if (device->facts.kind == OMPICC_DEVICE_CPU)
        snprintf(device->address, sizeof device->address, "cpu");
    else if (read_pci_address(device, pci))
        snprintf(device->address, sizeof device->address, "%04x:%02x:%02x.%x", pci[0], pci[1],
                 pci[2], pci[3]);
    else
        snprintf(device->address, sizeof device->address, "opencl %p", (void *)device->id);
    property_platform_text(device->platform, CL_PLATFORM_VERSION, platform);
    property_text(device, CL_DRIVER_VERSION, driver);
    snprintf(device->cache_identity, sizeof device->cache_identity, "%s, %s, driver %s, %s",
             platform, device->name, driver, device->options);
}

/* Each axis has a limit of its own. The runtime knows only one, for a group of any shape. */
static OmpiccStatus read_largest_group(OmpiccModuleDevice *device)
{
    size_t along[MOST_DIMENSIONS] = {0};
    TRY(LOADER_CALL(clGetDeviceInfo, device->id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof along, along,
                    NULL));
    uint64_t largest = property_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    largest = least(largest, least(along[0], along[1]));
    if (along[2] < OMPICC_DEEPEST_GROUP)
        largest = least(largest, along[2]);
    device->facts.largest_group = (uint32_t)largest;
    return OMPICC_OK;
}

static OmpiccStatus read_limits(OmpiccModuleDevice *device)
{
    OmpiccDeviceFacts *facts = &device->facts;
    TRY(read_largest_group(device));
    uint64_t words = property_number(device, CL_DEVICE_MAX_PARAMETER_SIZE) / sizeof(uint64_t);
    device->largest_word_count = (uint32_t)least(words, MOST_ARGUMENTS);
    facts->compute_units = (uint32_t)property_number(device, CL_DEVICE_MAX_COMPUTE_UNITS);
    facts->local_memory = property_number(device, CL_DEVICE_LOCAL_MEM_SIZE);
    facts->memory = property_number(device, CL_DEVICE_GLOBAL_MEM_SIZE);
    if (facts->kind == OMPICC_DEVICE_CPU)
        facts->memory = least(facts->memory, share_memory());
    /* NVIDIA states a quarter of its memory, and allows all of it. */
    facts->largest_allocation =
        device->is_nvidia
            ? facts->memory
            : least(facts->memory, property_number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
    if (!words || !facts->compute_units || !facts->largest_group || !facts->local_memory ||
        !facts->memory || !facts->largest_allocation)
        return failure(OMPICC_UNSUPPORTED, "'%s' does not state its limits", device->name);
    return OMPICC_OK;
}

/* With one compute unit, small loops fill the device, and so get the schedules of large ones. */
static void pose_as_gpu(OmpiccDeviceFacts *facts)
{
    facts->kind = OMPICC_DEVICE_GPU;
    facts->compute_units = 1;
}

OmpiccStatus facts_read(OmpiccModuleDevice *device)
{
    char platform_name[TEXT_SIZE];
    property_platform_text(device->platform, CL_PLATFORM_NAME, platform_name);
    property_text(device, CL_DEVICE_NAME, device->name);
    property_text(device, CL_DEVICE_VENDOR, device->vendor);
    TRY(check_usable(device));
    cl_device_type type = property_number(device, CL_DEVICE_TYPE);
    bool is_gpu = type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR);
    device->facts = (OmpiccDeviceFacts){
        .handle = device,
        .kind = is_gpu ? OMPICC_DEVICE_GPU : OMPICC_DEVICE_CPU,
        .name = device->name,
        .vendor = device->vendor,
        .physical_identity = device->address,
        .cache_identity = device->cache_identity,
    };
    device->is_nvidia = strcmp(platform_name, "NVIDIA CUDA") == 0;
    device->is_simulator = strcmp(platform_name, "Oclgrind") == 0;
    read_features(device, platform_name);
    TRY(mask_features(device));
    device->addressing = choose_addressing(device);
    choose_options(device);
    read_identities(device);
    device->facts.simd_width = device->has[FEATURE_PTX] ? 32 : 1;
    device->facts.has_doubles = device->has[FEATURE_DOUBLES];
    device->facts.has_64_bit_atomics = device->has[FEATURE_LONG_ATOMICS];
    device->facts.reaches_host_memory = device->has[FEATURE_SYSTEM_SVM];
    TRY(read_limits(device));
    if (!is_gpu && !device->has[FEATURE_CPU])
        pose_as_gpu(&device->facts);
    return OMPICC_OK;
}
