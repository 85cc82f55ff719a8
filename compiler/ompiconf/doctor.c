/* Each module says what it found and what it left out, and gets advice. Its devices are then tried
 * the way that a user would: the installed ompicc builds a small program, which runs on each in
 * turn. */
#include "ompiconf/doctor.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/arena.h"
#include "driver/files.h"
#include "driver/process.h"
#include "ompiconf/advice.h"
#include "ompiconf/finding.h"

static const char trial_source[] =
    "#include <omp.h>\n"
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "#include <unistd.h>\n"
    "int main(int argc, char **argv)\n"
    "{\n"
    "    int number = atoi(argv[argc - 1]), sum = 0;\n"
    "    alarm(120);\n"
    "#pragma omp target teams distribute parallel for device(number) reduction(+ : sum)\n"
    "    for (int i = 0; i < 1000; i++)\n"
    "        sum += omp_is_initial_device() ? 0 : i;\n"
    "    return sum != 499500 && fputs(\"it gave a wrong result\", stderr) >= 0;\n"
    "}\n";

static const char *const packages[OMPICC_DIALECT_COUNT] = {
    [OMPICC_OPENCL] = "the OpenCL headers (opencl-c-headers)",
    [OMPICC_CUDA] = "the CUDA toolkit (nvidia-cuda-dev, or -Dnvidia_toolkit=DIR)",
    [OMPICC_CPU] = "a C compiler",
};

/* Those that decide which devices a program gets. */
static const char *const variables[] = {
    "OMP_TARGET_OFFLOAD", "OMP_DEFAULT_DEVICE",   "OMPICC_DEVICES",       "OMPICC_OPENCL_MASK",
    "CUDA_HOME",          "CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "ZE_AFFINITY_MASK",
    "OCL_ICD_VENDORS",    "OCL_ICD_FILENAMES",    "POCL_DEVICES",
};

static void show_variables(void)
{
    const char *heading = "ENVIRONMENT:\n";
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        if (!value)
            continue;
        fputs(heading, stdout);
        heading = "";
        finding_report(FOUND, "%s=%s", variables[i], words_quote(value));
    }
}

static bool succeeds(Command command, const char *step)
{
    if (process_run(&command))
        return true;
    const char *errors = file_read(command.errors).bytes;
    finding_report(PROBLEM, "%s failed\n%s", step, *errors ? errors : "it crashed or hung");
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
        finding_report(FOUND, "device %d, %s", module->first_number + (int)i,
                       module->devices.items[i]->name);
        Command run = {.errors = build.errors};
        WORDS_ADD(&run.words, program, arena_format("%zu", i));
        if (is_built && succeeds(run, "a small kernel"))
            finding_report(WORKS, "a small kernel ran on it and gave the right result");
        else
            all_work = false;
    }
    return all_work;
}

/* Returns false if something is there that does not work. */
static bool examine_module(const ModuleDevices *module, IcdList drivers)
{
    bool is_sound = true;
    printf("MODULE [%s]:\n", module->name);
    if (module->problem)
        finding_report(module->devices.count ? LEFT_OUT : MISSING, "%s", module->problem);
    if (!module->table)
        finding_report(ADVICE, "install %s, and build ompicc again", packages[module->dialect]);
    else if (module->dialect == OMPICC_CUDA)
        advice_on_cuda(module);
    else if (module->dialect == OMPICC_OPENCL)
        is_sound = advice_on_opencl(module, drivers);
    return (!module->devices.count || try_devices(module)) && is_sound;
}

bool doctor_examine(ModuleSet modules)
{
    process_clean_up_at_end();
    show_variables();
    /* A kernel in the cache would hide a compiler that no longer works. */
    setenv("OMPICC_CACHE_DIR", files_scratch_folder(), true);
    setenv("OMP_TARGET_OFFLOAD", "mandatory", true);
    unsetenv("OMPICC_DEVICES");
    IcdList drivers = modules & 1U << OMPICC_OPENCL ? icd_examine() : (IcdList){0};
    Inventory inventory = inventory_take(modules);
    bool has_device = false, are_sound = true;
    FOR_EACH (module, inventory) {
        has_device |= module->devices.count > 0;
        are_sound &= examine_module(module, drivers);
    }
    return has_device && are_sound;
}
