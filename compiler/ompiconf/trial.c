#include "ompiconf/trial.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/arena.h"
#include "driver/files.h"
#include "ompiconf/finding.h"

/* Those that decide which devices a program gets. */
static const char *const variables[] = {
    "OMP_TARGET_OFFLOAD", "OMP_DEFAULT_DEVICE",   "OMPICC_DEVICES",       "OMPICC_OPENCL_MASK",
    "CUDA_HOME",          "CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "ZE_AFFINITY_MASK",
    "OCL_ICD_VENDORS",    "OCL_ICD_FILENAMES",    "POCL_DEVICES",         "RUSTICL_ENABLE",
    "RUSTICL_FEATURES",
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

void trial_prepare(void)
{
    process_clean_up_at_end();
    show_variables();
    /* A kernel in the cache would hide a compiler that no longer works. */
    setenv("OMPICC_CACHE_DIR", files_scratch_folder(), true);
    setenv("OMP_TARGET_OFFLOAD", "mandatory", true);
    unsetenv("OMPICC_DEVICES");
}

bool trial_succeeds(Command command, const char *step)
{
    command.errors = arena_format("%serrors", files_scratch_folder());
    if (process_run(&command))
        return true;
    const char *errors = file_read(command.errors).bytes;
    finding_report(PROBLEM, "%s failed\n%s", step, *errors ? errors : "it crashed or hung");
    return false;
}

const char *trial_build(const ModuleDevices *module, Words sources)
{
    const char *program = arena_format("%strial", files_scratch_folder());
    Command build = {0};
    WORDS_ADD(&build.words, arena_format("%s/../bin/ompicc", installation_library_folder()),
              arena_format("--devs=%s", module->name), "-O2", "-o", program);
    FOR_EACH (source, sources)
        WORDS_ADD(&build.words, *source);
    WORDS_ADD(&build.words, "-lm");
    return trial_succeeds(build, "building a small program") ? program : NULL;
}
