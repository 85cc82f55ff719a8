/* Reads the values of --devs and --devopt. */
#include "driver/devices.h"

#include <stdlib.h>
#include <string.h>

#include "backend/backend.h"
#include "driver/message.h"

enum { MOST_JOBS = 1024, DECIMAL = 10 };

static const char *valid_modules(ModuleSet installed)
{
    Words names = {0};
    for (int dialect = 0; dialect < OMPICC_DIALECT_COUNT; dialect++) {
        if (installed & 1U << dialect)
            WORDS_ADD(&names, module_names[dialect]);
    }
    WORDS_ADD(&names, "all");
    return words_join(names, ", ");
}

static ModuleSet modules_named(const char *name, ModuleSet installed)
{
    if (strcmp(name, "all") == 0)
        return installed;
    for (int dialect = 0; dialect < OMPICC_DIALECT_COUNT; dialect++) {
        if (strcmp(name, module_names[dialect]) != 0)
            continue;
        if (installed & 1U << dialect)
            return 1U << dialect;
        message_fatal("the module '%s' is not installed; --devs takes: %s", name,
                      valid_modules(installed));
    }
    message_fatal("unknown module '%s'; --devs takes: %s", name, valid_modules(installed));
}

void devices_choose_modules(Options *options, const char *list)
{
    ModuleSet installed = installation_modules();
    Words names = words_split(list, ",");
    if (!names.count)
        message_fatal("no module is named; --devs takes: %s", valid_modules(installed));
    FOR_EACH (name, names)
        options->modules |= modules_named(*name, installed);
    options->modules_chosen = true;
}

void devices_add_architecture(Options *options, const char *name, bool is_required)
{
    FOR_EACH (known, options->architectures) {
        if (strcmp(known->name, name) == 0) {
            known->is_required |= is_required;
            return;
        }
    }
    LIST_PUSH(options->architectures, (Architecture){name, is_required});
}

static const OmpiccTarget *target_named(const char *name)
{
    Words names = {0};
    for (unsigned kind = 0; kind < OMPICC_TARGET_COUNT; kind++) {
        if (strcmp(ompicc_target_row(kind)->name, name) == 0)
            return ompicc_target_row(kind);
        WORDS_ADD(&names, ompicc_target_row(kind)->name);
    }
    message_fatal("'%s' is not a target; choose from %s", name, words_join(names, ", "));
}

static unsigned lack_named(const char *name)
{
    /* In the order of their bits. */
    static const char *const lacks[] = {"no-doubles", "no-long-atomics", "no-fence", "no-residency",
                                        "no-record-copies"};
    Words names = {0};
    for (size_t bit = 0; bit < COUNT_OF(lacks); bit++) {
        if (strcmp(lacks[bit], name) == 0)
            return 1U << bit;
        WORDS_ADD(&names, lacks[bit]);
    }
    message_fatal("'%s' is not what a device can lack; choose from %s", name,
                  words_join(names, ", "));
}

static void choose_shown(Options *options, Words names)
{
    options->shown_target = target_named(names.count ? names.items[0] : "");
    for (size_t i = 1; i < names.count; i++)
        options->shown_lacks |= lack_named(names.items[i]);
}

static void check_pass(const char *name, bool is_disabled)
{
    PassKind kind = backend_pass_kind(name);
    if (kind == PASS_UNKNOWN)
        message_fatal("there is no pass '%s'; see 'ompicc --devopt --list-passes'", name);
    if (kind == PASS_NEEDED && is_disabled)
        message_fatal("the pass '%s' is no optimisation, and cannot be left out", name);
}

static void disable_passes(Options *options, const char *list)
{
    Words names = words_split(list, ",");
    if (!names.count)
        check_pass("", true);
    FOR_EACH (name, names) {
        check_pass(*name, true);
        LIST_PUSH(options->disabled_passes, *name);
    }
}

void devices_apply_option(Options *options, const char *option)
{
    if (strcmp(option, "--no-prebuild") == 0) {
        options->no_prebuild = true;
    } else if (strcmp(option, "-G") == 0) {
        options->device_debug = true;
    } else if (strcmp(option, "--list-passes") == 0) {
        options->goal = GOAL_PASSES < options->goal ? GOAL_PASSES : options->goal;
    } else if (starts_with(option, "--dump=")) {
        options->dumped_pass = option + strlen("--dump=");
        check_pass(options->dumped_pass, false);
    } else if (starts_with(option, "--show=")) {
        choose_shown(options, words_split(option + strlen("--show="), ","));
    } else if (starts_with(option, "--disable=")) {
        disable_passes(options, option + strlen("--disable="));
    } else if (starts_with(option, "-j")) {
        char *end = NULL;
        long jobs = strtol(option + strlen("-j"), &end, DECIMAL);
        if (*end || jobs < 1 || jobs > MOST_JOBS)
            message_fatal("'--devopt %s' needs a number from 1 to %d, as in -j4", option,
                          MOST_JOBS);
        options->jobs = (int)jobs;
    } else if (starts_with(option, "--arch=")) {
        Words names = words_split(option + strlen("--arch="), ",");
        if (!names.count)
            message_fatal("no architecture is named; --arch takes names like sm_80");
        FOR_EACH (name, names) {
            if (!starts_with_numbered(*name, "sm_"))
                message_fatal("'%s' is not a CUDA architecture; --arch takes names like sm_80",
                              *name);
            devices_add_architecture(options, *name, true);
        }
    } else {
        message_fatal("unknown device option '%s'; --devopt takes -jN, -G, --no-prebuild, "
                      "--arch=LIST, --list-passes, --dump=PASS, --show=TARGET and "
                      "--disable=PASS",
                      option);
    }
}

void devices_settle(Options *options)
{
    if (!options->modules_chosen)
        options->modules = installation_modules();
    FOR_EACH (architecture, options->architectures) {
        if (architecture->is_required && !(options->modules & 1U << OMPICC_CUDA))
            message_fatal("--arch=%s needs the cuda module, which is not %s", architecture->name,
                          installation_modules() & 1U << OMPICC_CUDA ? "in --devs" : "installed");
    }
}
