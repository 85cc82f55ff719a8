/* The loader skips in silence a driver that does not load, and one that crashes takes every OpenCL
 * program with it. So each is tried alone, in a process of its own. */
#include "ompiconf/icd.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/arena.h"
#include "driver/files.h"
#include "driver/process.h"
#include "ompiconf/inventory.h"
#include "ompiconf/machine.h"

enum { PATIENCE_SECONDS = 60 };

/* OCL_ICD_VENDORS names a folder, one ICD file, or a library. */
static IcdList registered(void)
{
    const char *vendors = getenv("OCL_ICD_VENDORS"), *named = getenv("OCL_ICD_FILENAMES");
    if (!vendors || !*vendors)
        vendors = "/etc/OpenCL/vendors";
    IcdList drivers = {0};
    Words files = machine_files(vendors, "*.icd"), libraries = words_split(named ? named : "", ":");
    if (strcmp(path_suffix(vendors), ".icd") == 0)
        WORDS_ADD(&files,
                  strchr(vendors, '/') ? vendors : arena_format("/etc/OpenCL/vendors/%s", vendors));
    else if (strstr(path_name(vendors), ".so") && !files.count)
        LIST_PUSH(drivers, (Icd){.origin = "OCL_ICD_VENDORS", .library = vendors});
    FOR_EACH (file, files)
        LIST_PUSH(drivers, (Icd){.origin = *file, .library = machine_first_line(*file)});
    FOR_EACH (library, libraries)
        LIST_PUSH(drivers, (Icd){.origin = "OCL_ICD_FILENAMES", .library = *library});
    return drivers;
}

static void register_in(const char *folder, size_t place, const Icd *driver)
{
    file_write_text(arena_format("%s%03zu.icd", folder, place),
                    arena_format("%s\n", driver->library));
}

static void use_only(const char *folder)
{
    setenv("OCL_ICD_VENDORS", folder, true);
    unsetenv("OCL_ICD_FILENAMES");
}

typedef struct {
    const char *library, *folder;
    const char *error_file;
} Trial;

static bool ask_for_devices(const void *context)
{
    const Trial *trial = context;
    alarm(PATIENCE_SECONDS);
    if (!*trial->library)
        file_write_text(trial->error_file, "the file is empty, or cannot be read");
    else if (!machine_has_library(trial->library))
        file_write_text(trial->error_file, dlerror());
    use_only(trial->folder);
    inventory_take(1U << OMPICC_OPENCL);
    return true;
}

static void try_alone(Icd *driver)
{
    const char *folder = files_scratch_folder();
    Trial trial = {driver->library, folder, arena_format("%serror", folder)};
    register_in(folder, 0, driver);
    driver->is_fatal = !process_wait(process_fork(NULL, ask_for_devices, &trial));
    if (file_exists(trial.error_file))
        driver->load_error = file_read(trial.error_file).bytes;
}

IcdList icd_examine(void)
{
    IcdList drivers = registered();
    const char *harmless = files_scratch_folder();
    bool any_is_fatal = false;
    FOR_EACH (driver, drivers) {
        try_alone(driver);
        any_is_fatal |= driver->is_fatal;
        if (!driver->is_fatal)
            register_in(harmless, (size_t)(driver - drivers.items), driver);
    }
    if (any_is_fatal)
        use_only(harmless);
    return drivers;
}
