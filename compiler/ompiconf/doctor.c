/* Each module says what it found and what it left out, and gets advice. A small program then runs
 * on each of its devices. */
#include "ompiconf/doctor.h"

#include <stdio.h>

#include "base/arena.h"
#include "driver/files.h"
#include "ompiconf/advice.h"
#include "ompiconf/finding.h"
#include "ompiconf/trial.h"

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

static bool try_devices(const ModuleDevices *module)
{
    Words sources = {0};
    WORDS_ADD(&sources, arena_format("%strial.c", files_scratch_folder()));
    file_write_text(sources.items[0], trial_source);
    const char *program = trial_build(module, sources);
    bool all_work = program;
    for (size_t i = 0; i < module->devices.count; i++) {
        finding_report(FOUND, "device %d, %s", module->first_number + (int)i,
                       module->devices.items[i]->name);
        Command run = {0};
        WORDS_ADD(&run.words, program, arena_format("%zu", i));
        if (program && trial_succeeds(run, "a small kernel"))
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
    trial_prepare();
    IcdList drivers = modules & 1U << OMPICC_OPENCL ? icd_examine() : (IcdList){0};
    Inventory inventory = inventory_take(modules);
    bool has_device = false, are_sound = true;
    FOR_EACH (module, inventory) {
        has_device |= module->devices.count > 0;
        are_sound &= examine_module(module, drivers);
    }
    return has_device && are_sound;
}
