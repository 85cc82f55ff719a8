/* Asks the modules for their devices, through the runtime's own loader and in its order. */
#include "ompiconf/inventory.h"

#include <dlfcn.h>

#include "base/arena.h"
#include "driver/message.h"
#include "ompicc/tools.h"

static const enum ompicc_dialect numbering_order[] = {OMPICC_CUDA, OMPICC_OPENCL, OMPICC_CPU};

static const OmpiccModule *load(enum ompicc_dialect dialect, const char **why)
{
    void *runtime = dlopen(installation_runtime(), RTLD_LAZY);
    __typeof__(ompicc_load_module) *load_module =
        runtime ? dlsym(runtime, "ompicc_load_module") : NULL;
    if (!load_module)
        message_fatal("cannot load the runtime: %s", dlerror());
    return load_module(dialect, why);
}

static ModuleDevices ask(enum ompicc_dialect dialect, int first_number)
{
    ModuleDevices module = {dialect, module_names[dialect], .first_number = first_number};
    module.table = load(dialect, &module.problem);
    if (!module.table)
        return module;
    for (const OmpiccDeviceFacts *facts; (facts = module.table->find_device(module.devices.count));)
        LIST_PUSH(module.devices, facts);
    if (*module.table->error_text())
        module.problem = arena_format("%s", module.table->error_text());
    return module;
}

Inventory inventory_take(ModuleSet modules)
{
    Inventory inventory = {0};
    int number = 0;
    for (size_t i = 0; i < COUNT_OF(numbering_order); i++) {
        if (modules & 1U << numbering_order[i]) {
            LIST_PUSH(inventory, ask(numbering_order[i], number));
            number += (int)LIST_LAST(inventory).devices.count;
        }
    }
    return inventory;
}

static void keep_detail(void *context, const char *label, const char *value)
{
    DetailList *details = context;
    LIST_PUSH(*details, (Detail){arena_format("%s", label), arena_format("%s", value)});
}

DetailList inventory_details(const ModuleDevices *module, size_t index)
{
    DetailList details = {0};
    module->table->describe(module->devices.items[index]->handle, keep_detail, &details);
    return details;
}
