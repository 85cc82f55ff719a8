/* NVTX has no library of its own. Each client keeps tables of function pointers, and lets the
 * profiler's injection library fill them in. This is such a client, of version 3. */
#include "observe/nvtx.h"

#include "base/report.h"
#include "base/settings.h"

#include <dlfcn.h>

enum { VERSION = 3 };
enum { EXPORT_CALLBACKS = 1, EXPORT_VERSION = 3 };
enum { CORE_MODULE = 1, PUSH_ASCII = 9, POP = 11 };

/* By module, the number of its slots. The first of them is never used. */
enum { MOST_SLOTS = 16 };
static const unsigned slot_counts[] = {0, 16, 9, 15, 7, 16, 7};

typedef void Function(void);
typedef const void *ExportLookup(uint32_t table);

static Function *functions[COUNT_OF(slot_counts)][MOST_SLOTS];
static bool is_active;

static int get_module_table(unsigned module, Function ****table, unsigned *size)
{
    static Function **slots[COUNT_OF(slot_counts)][MOST_SLOTS + 1];
    if (module >= COUNT_OF(slot_counts) || !slot_counts[module])
        return false;
    for (unsigned i = 1; i < slot_counts[module]; i++)
        slots[module][i] = &functions[module][i];
    if (table)
        *table = slots[module];
    if (size)
        *size = slot_counts[module];
    return true;
}

static void accept_version(uint32_t version)
{
    (void)version;
}

static const void *get_export_table(uint32_t table)
{
    static const struct {
        size_t size;
        __typeof__(get_module_table) *get_module_table;
    } callbacks = {sizeof callbacks, get_module_table};
    static const struct {
        size_t size;
        uint32_t version, reserved;
        void (*set_injection_version)(uint32_t version);
    } version = {sizeof version, VERSION, 0, accept_version};
    if (table == EXPORT_CALLBACKS)
        return &callbacks;
    return table == EXPORT_VERSION ? &version : NULL;
}

void nvtx_start(void)
{
    const char *path = settings()->nvtx_library;
    if (!path)
        return;
    void *library = dlopen(path, RTLD_LAZY);
    void *initialise = library ? dlsym(library, "InitializeInjectionNvtx2") : NULL;
    if (!initialise) {
        report_warning(NULL, "NVTX_INJECTION64_PATH is ignored: %s", dlerror());
        return;
    }
    is_active = ((int (*)(ExportLookup *))initialise)(get_export_table) &&
                functions[CORE_MODULE][PUSH_ASCII] && functions[CORE_MODULE][POP];
}

bool nvtx_is_active(void)
{
    return is_active;
}

void nvtx_push(const char *name)
{
    ((int (*)(const char *))functions[CORE_MODULE][PUSH_ASCII])(name);
}

void nvtx_pop(void)
{
    ((int (*)(void))functions[CORE_MODULE][POP])();
}
