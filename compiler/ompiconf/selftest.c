/* Each check runs in a process of its own, so that one that hangs or crashes fails alone. */
#include "ompiconf/selftest.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>

#include "base/arena.h"
#include "driver/files.h"
#include "ompiconf/finding.h"
#include "ompiconf/machine.h"
#include "ompiconf/trial.h"

/* It includes the driver's time to compile. */
static const char seconds_for_each[] = "30";

static Words list_checks(const char *program)
{
    Command list = {.output = arena_format("%s.checks", program)};
    WORDS_ADD(&list.words, program);
    return trial_succeeds(list, "listing the checks")
               ? words_split(file_read(list.output).bytes, "\n")
               : (Words){0};
}

static void describe_device(const ModuleDevices *module, size_t index)
{
    printf("\nDEVICE %d [%s]:\n", module->first_number + (int)index, module->name);
    DetailList details = inventory_details(module, index);
    FOR_EACH (detail, details)
        printf("  %-26s %s\n", detail->label, detail->value);
    putchar('\n');
}

static bool check_device(const char *program, Words checks, size_t index)
{
    size_t passed = 0;
    setenv("OMP_DEFAULT_DEVICE", arena_format("%zu", index), true);
    FOR_EACH (check, checks) {
        Command run = {0};
        WORDS_ADD(&run.words, program, seconds_for_each, *check);
        fflush(stdout);
        if (trial_succeeds(run, *check)) {
            finding_report(WORKS, "%s", *check);
            passed++;
        }
    }
    printf("  %zu passed, %zu failed\n", passed, checks.count - passed);
    return checks.count && passed == checks.count;
}

static bool check_module(const ModuleDevices *module)
{
    const char *folder = arena_format("%sselftest", path_folder(installation_link_helper()));
    const char *program = trial_build(module, machine_files(folder, "*.c"));
    Words checks = program ? list_checks(program) : (Words){0};
    bool all_pass = true;
    for (size_t i = 0; i < module->devices.count; i++) {
        describe_device(module, i);
        all_pass &= check_device(program, checks, i);
    }
    return all_pass;
}

bool selftest_run(ModuleSet modules)
{
    struct utsname system;
    uname(&system);
    printf("ompicc " OMPICC_VERSION ", on %s %s (%s)\n", system.sysname, system.release,
           system.machine);
    trial_prepare();
    Inventory inventory = inventory_take(modules);
    bool has_device = false, all_pass = true;
    FOR_EACH (module, inventory) {
        if (module->problem)
            printf("\nMODULE [%s]: %s\n", module->name, module->problem);
        has_device |= module->devices.count > 0;
        all_pass &= !module->devices.count || check_module(module);
    }
    if (!has_device)
        puts("\nThere is no device to check; 'ompiconf --doctor' says what is missing.");
    else if (all_pass)
        puts("\nEvery check passed on every device.");
    else
        puts("\nDo not trust a device on which a check failed, and please send us this report.");
    return has_device && all_pass;
}
