/* The description of an OpenCL device that `ompiconf --devvinfo` prints. */
#include "opencl/opencl_module.h"

#include "common/description.h"

#include <inttypes.h>

static const char intel[] = "cl_intel_device_attribute_query";
static const char nvidia[] = "cl_nv_device_attribute_query";
static const char amd[] = "cl_amd_device_attribute_query";

static const struct {
    const char *extension;
    const char *label;
    cl_device_info property;
} vendor_details[] = {
    {intel, "Num of slices", DEVICE_SLICES_INTEL},
    {intel, "Num of subslices per slice", DEVICE_SUBSLICES_PER_SLICE_INTEL},
    {intel, "Num of EUs per subslice", DEVICE_EUS_PER_SUBSLICE_INTEL},
    {intel, "Num of threads per EU", DEVICE_THREADS_PER_EU_INTEL},
    {nvidia, "Compute capability (major)", CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV},
    {nvidia, "Compute capability (minor)", CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV},
    {nvidia, "Warp size", CL_DEVICE_WARP_SIZE_NV},
    {nvidia, "Registers per block", CL_DEVICE_REGISTERS_PER_BLOCK_NV},
    {amd, "GFX IP (major)", CL_DEVICE_GFXIP_MAJOR_AMD},
    {amd, "GFX IP (minor)", CL_DEVICE_GFXIP_MINOR_AMD},
    {amd, "SIMDs per compute unit", CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD},
    {amd, "SIMD width", CL_DEVICE_SIMD_WIDTH_AMD},
    {amd, "Wavefront width", CL_DEVICE_WAVEFRONT_WIDTH_AMD},
};

static const char *const addressing_names[] = {
    [ADDRESSING_SVM] = "shared virtual memory",
    [ADDRESSING_EXTENSION] = "cl_ext_buffer_device_address",
    [ADDRESSING_READ_OUT] = "read out by a kernel",
};

static void add_text(const Description *out, const char *label, const OmpiccModuleDevice *device,
                     cl_device_info property)
{
    char text[TEXT_SIZE];
    property_text(device, property, text);
    description_add(out, label, "%s", text);
}

static void add_platform_text(const Description *out, const char *label,
                              const OmpiccModuleDevice *device, cl_platform_info property)
{
    char text[TEXT_SIZE];
    property_platform_text(device->platform, property, text);
    description_add(out, label, "%s", text);
}

void device_describe(OmpiccModuleDevice *device, OmpiccDescribeLine *line, void *context)
{
    const Description *out = &(Description){line, context};
    description_add(out, "Device name", "%s", device->name);
    description_add(out, "Device vendor", "%s", device->vendor);
    add_text(out, "Vendor device driver", device, CL_DRIVER_VERSION);
    add_platform_text(out, "Platform", device, CL_PLATFORM_NAME);
    add_platform_text(out, "OpenCL ver. (platform)", device, CL_PLATFORM_VERSION);
    add_text(out, "OpenCL ver. (device)", device, CL_DEVICE_VERSION);
    add_text(out, "OpenCL ver. (compiler)", device, CL_DEVICE_OPENCL_C_VERSION);
    description_add_limits(out, &device->facts);
    description_add_flag(out, "Coarse grain SVM", device->has[FEATURE_SVM]);
    description_add_flag(out, "Fine grain buffer SVM", device->has[FEATURE_FINE_SVM]);
    description_add_flag(out, "Fine grain system SVM", device->has[FEATURE_SYSTEM_SVM]);
    description_add_flag(out, "Unified host memory", device->has[FEATURE_HOST_MEMORY]);
    description_add_flag(out, "Supports \"double\" type", device->has[FEATURE_DOUBLES]);
    description_add_flag(out, "64-bit atomics", device->has[FEATURE_LONG_ATOMICS]);
    description_add_flag(out, "Device-wide fence", device->has[FEATURE_FENCE]);
    description_add(out, "Kernels are made for", "%s",
                    ompicc_target_row(device->facts.target)->name);
    description_add(out, "Compiler options", "%s", device->options);
    description_add(out, "Device addresses", "%s", addressing_names[device->addressing]);
    for (size_t i = 0; i < COUNT_OF(vendor_details); i++)
        if (property_has_extension(device, vendor_details[i].extension))
            description_add(out, vendor_details[i].label, "%" PRIu64,
                            property_number(device, vendor_details[i].property));
}
