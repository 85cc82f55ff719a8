/* A device needs hardware, a node in /dev that the user may open, the vendor's library and, for
 * OpenCL, a file that names that library. The advice is about whichever link is missing. Package
 * names are Debian's. */
#include "ompiconf/advice.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "ompiconf/finding.h"
#include "ompiconf/machine.h"

#define NVIDIA_OPENCL "libnvidia-opencl.so.1"

typedef struct {
    const char *name, *pci_number;
    const char *mark; /* In the vendor's name as its drivers give it. */
    const char *packages;
} Vendor;

static const Vendor nvidia = {"NVIDIA", "0x10de", "NVIDIA", "nvidia-opencl-icd"};
static const Vendor amd = {"AMD", "0x1002", "Advanced Micro", "rocm-opencl-icd"};
static const Vendor intel = {"Intel", "0x8086", "Intel", "intel-opencl-icd"};

static void check_nodes(const char *folder, const char *pattern)
{
    Words nodes = machine_files(folder, pattern);
    FOR_EACH (node, nodes) {
        if (access(*node, R_OK | W_OK) != 0)
            finding_report(ADVICE,
                           "you may not use %s (%s); join the group that owns it, or ask the "
                           "scheduler for a GPU",
                           *node, strerror(errno));
    }
}

static void check_nvidia_nodes(void)
{
    check_nodes("/dev", "nvidiactl");
    check_nodes("/dev", "nvidia[0-9]*");
    check_nodes("/dev", "nvidia-uvm");
}

/* With a device, the trial program shows more. */
static void check_toolkit(const OmpiccModule *table)
{
    OmpiccSource source = {"extern \"C\" __global__ void trial() {}", "trial.cu",
                           .architecture = "sm_80"};
    OmpiccBinary binary = {0};
    if (table->compile(NULL, &source, &binary) == OMPICC_OK)
        finding_report(FOUND, "the toolkit's compiler, so programs can be built here");
    else
        finding_report(MISSING, "%s", table->error_text());
    free(binary.bytes);
}

void advice_on_cuda(const ModuleDevices *module)
{
    if (module->devices.count)
        return;
    check_toolkit(module->table);
    check_nvidia_nodes();
    if (!machine_has_library("libcuda.so.1"))
        finding_report(ADVICE,
                       "%s NVIDIA GPU: install its driver (nvidia-driver); in a container, start "
                       "it with the GPU passed in",
                       machine_has_gpu(nvidia.pci_number) ? "this machine has an"
                                                          : "on a machine with an");
    else if (!machine_files("/dev", "nvidia[0-9]*").count)
        finding_report(ADVICE, "the driver's library is there, but no /dev/nvidia0: this may be a "
                               "login node, or the kernel module is not loaded");
    else if (!machine_files("/dev", "nvidia-uvm").count)
        finding_report(ADVICE, "there is no /dev/nvidia-uvm; 'nvidia-modprobe -u -c0' makes it");
}

static bool check_drivers(IcdList drivers)
{
    bool are_harmless = true;
    FOR_EACH (driver, drivers) {
        if (driver->load_error)
            finding_report(LEFT_OUT, "the driver that %s names does not load: %s", driver->origin,
                           driver->load_error);
        if (driver->is_fatal)
            finding_report(PROBLEM,
                           "%s, which %s names, crashes or hangs every OpenCL program.\n"
                           "Remove it, or set OCL_ICD_VENDORS to a folder of the other ICD files;\n"
                           "what follows was found without it",
                           driver->library, driver->origin);
        are_harmless &= !driver->is_fatal;
    }
    return are_harmless;
}

static bool is_registered(IcdList drivers, const char *part_of_name)
{
    FOR_EACH (driver, drivers) {
        if (strstr(driver->library, part_of_name))
            return true;
    }
    return false;
}

/* Mesa gives its vendors' short names. */
static bool offers_gpu(const ModuleDevices *module, const Vendor *vendor)
{
    FOR_EACH (device, module->devices) {
        const char *name = (*device)->vendor;
        if ((*device)->kind == OMPICC_DEVICE_GPU &&
            (strstr(name, vendor->mark) || strstr(name, vendor->name)))
            return true;
    }
    return false;
}

static bool check_for_unused_gpu(const ModuleDevices *module, const Vendor *vendor)
{
    if (offers_gpu(module, vendor) || !machine_has_gpu(vendor->pci_number))
        return false;
    finding_report(ADVICE, "no platform offers this machine's %s GPU; its OpenCL driver is %s",
                   vendor->name, vendor->packages);
    return true;
}

static void check_nvidia_opencl(const ModuleDevices *module, IcdList drivers)
{
    if (offers_gpu(module, &nvidia))
        return;
    if (!machine_has_library(NVIDIA_OPENCL))
        check_for_unused_gpu(module, &nvidia);
    else if (!is_registered(drivers, "nvidia"))
        finding_report(ADVICE,
                       "NVIDIA's OpenCL library is there, but no ICD file names it. Write the "
                       "line\n" NVIDIA_OPENCL " into /etc/OpenCL/vendors/nvidia.icd, or into a "
                       "file\nnvidia.icd in a folder of your own that OCL_ICD_VENDORS names");
    else if (getenv("CUDA_VISIBLE_DEVICES"))
        finding_report(ADVICE, "NVIDIA's platform too offers only what CUDA_VISIBLE_DEVICES names");
    check_nvidia_nodes();
}

bool advice_on_opencl(const ModuleDevices *module, IcdList drivers)
{
    bool are_harmless = check_drivers(drivers);
    if (!machine_has_library("libOpenCL.so.1"))
        finding_report(ADVICE, "install the ICD loader (ocl-icd-libopencl1)");
    check_nvidia_opencl(module, drivers);
    bool lacks_amd = check_for_unused_gpu(module, &amd);
    bool lacks_intel = check_for_unused_gpu(module, &intel);
    if (lacks_amd)
        check_nodes("/dev", "kfd");
    if (lacks_amd || lacks_intel)
        check_nodes("/dev/dri", "renderD*");
    if ((lacks_amd || lacks_intel) && is_registered(drivers, "Rusticl") &&
        !getenv("RUSTICL_ENABLE"))
        finding_report(ADVICE, "Mesa offers a GPU only with RUSTICL_ENABLE=%s",
                       lacks_amd ? "radeonsi" : "iris");
    if (!module->devices.count)
        finding_report(ADVICE, "PoCL (pocl-opencl-icd) runs OpenCL on the CPU");
    return are_harmless;
}
