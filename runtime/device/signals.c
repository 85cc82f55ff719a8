#include "device/signals.h"

#include "device/module.h"
#include "device/threads.h"

#include <link.h>
#include <string.h>

typedef struct {
    uintptr_t address;
    bool is_after_module;
} Search;

static bool is_module(const char *path)
{
    static const char subfolder[] = "/ompicc/";
    size_t length = strlen(module_library_folder());
    return strncmp(path, module_library_folder(), length) == 0 &&
           strncmp(path + length, subfolder, sizeof subfolder - 1) == 0;
}

static int holds_address(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    Search *search = context;
    search->is_after_module |= is_module(object->dlpi_name);
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD &&
            search->address - object->dlpi_addr - segment->p_vaddr < segment->p_memsz)
            return true;
    }
    return false;
}

/* Another of the program's threads may have set a handler meanwhile. A vendor's code is told from
 * the program's in that it was loaded after a module. */
static bool is_vendors(const struct sigaction *action)
{
    Search search = {.address = (uintptr_t)action->sa_handler};
    return dl_iterate_phdr(holds_address, &search) && search.is_after_module;
}

void signals_save(SignalHandlers *saved)
{
    *saved = (SignalHandlers){0};
    for (int number = 1; number < NSIG; number++)
        sigaction(number, NULL, &saved->actions[number]);
}

void signals_restore(const SignalHandlers *saved)
{
    for (int number = 1; number < NSIG; number++) {
        struct sigaction now;
        if (sigaction(number, NULL, &now) == 0 &&
            now.sa_handler != saved->actions[number].sa_handler && is_vendors(&now))
            sigaction(number, &saved->actions[number], NULL);
    }
}

void signals_before_vendor_starts(VendorStart *saved)
{
    threads_begin_starting(&saved->mask);
    signals_save(&saved->handlers);
}

/* A signal that came meanwhile finds the program's handler again. */
void signals_after_vendor_starts(const VendorStart *saved)
{
    signals_restore(&saved->handlers);
    threads_end_starting(&saved->mask);
}
