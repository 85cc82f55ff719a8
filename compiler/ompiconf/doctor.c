/* A module that has no device gets advice, from what can be seen of the machine. One that has
 * devices is tried the way that a user would: the installed ompicc builds a small program, which
 * then runs on each device in turn. */
#include "ompiconf/doctor.h"

#include <dlfcn.h>
#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/arena.h"
#include "driver/files.h"
#include "driver/process.h"

#define NVIDIA_OPENCL "libnvidia-opencl.so.1"

static const char trial_source[] =
    "#include <omp.h>\n"
    "#include <stdlib.h>\n"
    "int main(int argc, char **argv)\n"
    "{\n"
    "    int number = atoi(argv[argc - 1]), sum = 0;\n"
    "#pragma omp target teams distribute parallel for device(number) reduction(+ : sum)\n"
    "    for (int i = 0; i < 1000; i++)\n"
    "        sum += omp_is_initial_device() ? 0 : i;\n"
    "    return sum != 499500;\n"
    "}\n";

static const char *const packages[OMPICC_DIALECT_COUNT] = {
    [OMPICC_OPENCL] = "the OpenCL headers (opencl-c-headers)",
    [OMPICC_CUDA] = "the CUDA toolkit (nvidia-cuda-dev, or -Dnvidia_toolkit=DIR)",
    [OMPICC_CPU] = "a C compiler",
};

static void say(const char *label, const char *text)
{
    Words lines = words_split(text, "\n");
    FOR_EACH (line, lines)
        printf("  %-9s%s\n", line == lines.items ? label : "", *line);
    fflush(stdout);
}

static bool has_library(const char *name)
{
    return dlopen(name, RTLD_LAZY) != NULL;
}

static Words files_like(const char *pattern)
{
    Words paths = {0};
    glob_t found;
    if (glob(pattern, 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++)
            WORDS_ADD(&paths, arena_format("%s", found.gl_pathv[i]));
        globfree(&found);
    }
    return paths;
}

static void check_device_nodes(const char *pattern)
{
    Words nodes = files_like(pattern);
    FOR_EACH (node, nodes) {
        if (access(*node, R_OK | W_OK) != 0)
            say("advice:", arena_format("you may not use %s (%s); join the group that owns it, or "
                                        "ask the scheduler for a GPU",
                                        *node, strerror(errno)));
    }
}

/* Whether the driver takes what the toolkit makes is found out by trying. */
static void check_toolkit(const ModuleDevices *module)
{
    OmpiccModuleDevice *device = module->devices.count ? module->devices.items[0]->handle : NULL;
    const OmpiccModule *table = module->table;
    OmpiccSource source = {"extern \"C\" __global__ void trial() {}", "trial.cu",
                           .architecture = "sm_80"};
    OmpiccBinary binary = {0};
    OmpiccLoadedKernel kernel;
    if (table->compile(device, &source, &binary) != OMPICC_OK)
        say("missing:", table->error_text());
    else if (device && table->load(device, &binary, "trial", &kernel) != OMPICC_OK)
        say("problem:", table->error_text());
    else
        say("found:", "the toolkit's compiler, so programs can be built here");
    free(binary.bytes);
}

static void advise_on_cuda(const ModuleDevices *module)
{
    check_toolkit(module);
    if (module->devices.count)
        return;
    check_device_nodes("/dev/nvidia[0-9c]*[0-9l]");
    if (!has_library("libcuda.so.1"))
        say("advice:", "if this machine has an NVIDIA GPU, install its driver (nvidia-driver); in "
                       "a container, start it with the GPU passed in");
    else if (!files_like("/dev/nvidia[0-9]*").count)
        say("advice:", "the driver's library is there, but no /dev/nvidia0: this may be a login "
                       "node, or the kernel module is not loaded");
}

static bool has_nvidia_device(const ModuleDevices *module)
{
    FOR_EACH (device, module->devices) {
        if (strstr((*device)->vendor, "NVIDIA"))
            return true;
    }
    return false;
}

static bool has_nvidia_icd_file(void)
{
    const char *folder = getenv("OCL_ICD_VENDORS"), *named = getenv("OCL_ICD_FILENAMES");
    Words paths = files_like(arena_format("%s/*.icd", folder ? folder : "/etc/OpenCL/vendors"));
    FOR_EACH (path, paths) {
        if (access(*path, R_OK) == 0 && strstr(file_read(*path).bytes, "nvidia"))
            return true;
    }
    return named && strstr(named, "nvidia");
}

static void advise_on_opencl(const ModuleDevices *module)
{
    if (!has_library("libOpenCL.so.1"))
        say("advice:", "install the ICD loader (ocl-icd-libopencl1)");
    if (!has_nvidia_device(module) && !has_nvidia_icd_file() && has_library(NVIDIA_OPENCL))
        say("advice:",
            "NVIDIA's OpenCL library is there, but no ICD file names it. Write the "
            "line\n" NVIDIA_OPENCL " into /etc/OpenCL/vendors/nvidia.icd, or into a file\n"
            "nvidia.icd in a folder of your own that OCL_ICD_VENDORS names");
    else if (!module->devices.count)
        say("advice:", "install your GPU's OpenCL driver, or PoCL for the CPU (pocl-opencl-icd)");
    check_device_nodes("/dev/dri/renderD*");
    check_device_nodes("/dev/kfd");
}

static void advise(const ModuleDevices *module)
{
    switch (module->dialect) {
    case OMPICC_CUDA:
        advise_on_cuda(module);
        break;
    case OMPICC_OPENCL:
        advise_on_opencl(module);
        break;
    case OMPICC_CPU:
    case OMPICC_DIALECT_COUNT:
        break;
    }
}

static bool succeeds(Command command, const char *step)
{
    if (process_run(&command))
        return true;
    say("problem:", arena_format("%s failed\n%s", step, file_read(command.errors).bytes));
    return false;
}

static bool try_devices(const ModuleDevices *module)
{
    const char *folder = files_scratch_folder();
    const char *source = arena_format("%strial.c", folder);
    const char *program = arena_format("%strial", folder);
    Command build = {.errors = arena_format("%serrors", folder)};
    file_write_text(source, trial_source);
    WORDS_ADD(&build.words, arena_format("%s/../bin/ompicc", installation_library_folder()),
              arena_format("--devs=%s", module->name), "--devopt", "--no-prebuild", "-o", program,
              source);
    bool is_built = succeeds(build, "building a small program"), all_work = is_built;
    for (size_t i = 0; i < module->devices.count; i++) {
        int number = module->first_number + (int)i;
        say("found:", arena_format("device %d, %s", number, module->devices.items[i]->name));
        Command run = {.errors = build.errors};
        WORDS_ADD(&run.words, program, arena_format("%zu", i));
        if (is_built && succeeds(run, "a small kernel"))
            say("works:", "a small kernel ran on it and gave the right result");
        else
            all_work = false;
    }
    return all_work;
}

bool doctor_examine(Inventory inventory)
{
    bool has_device = false, all_work = true;
    process_clean_up_at_end();
    setenv("OMP_TARGET_OFFLOAD", "mandatory", true);
    unsetenv("OMPICC_DEVICES");
    FOR_EACH (module, inventory) {
        printf("MODULE [%s]:\n", module->name);
        if (module->why_none)
            say("missing:", module->why_none);
        if (module->table)
            advise(module);
        else
            say("advice:",
                arena_format("install %s, and build ompicc again", packages[module->dialect]));
        if (module->devices.count) {
            has_device = true;
            all_work &= try_devices(module);
        }
    }
    return has_device && all_work;
}
