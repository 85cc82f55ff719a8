#include "launch/load.h"

#include "device/lifetime.h"
#include "launch/kernel.h"
#include "mapping/globals.h"
#include "mapping/literals.h"
#include "observe/observe.h"

#include <stdlib.h>

void units_load(Queue *queue)
{
    Device *device = queue->device;
    unsigned wanted = units_generation();
    if (device->loaded_generation == wanted)
        return;
    queue_catch_up(queue);
    const UnitList *units = units_lock();
    FOR_EACH (unit, *units) {
        if ((*unit)->on[device->number])
            continue;
        UnitOnDevice *loaded = allocate_zeroed(sizeof *loaded);
        loaded->kernels = kernels_create((*unit)->image);
        (*unit)->on[device->number] = loaded;
        observe_loaded(device, *unit);
    }
    globals_load(queue, units);
    device->loaded_generation = wanted;
    units_unlock();
}

/* What a library mapped stays mapped when it is closed, but its strings go. */
static void forget_strings(Device *device, Library library)
{
    PresentTable *table = &device->table;
    pthread_mutex_lock(&table->lock);
    literals_forget(device, library);
    for (Block *block = tree_ceiling(&table->blocks, 0); block;
         block = tree_ceiling(&table->blocks, block->end)) {
        if (library_holds(library, block->site)) {
            block->site = NULL;
            block->text = "data of a closed library";
        }
    }
    pthread_mutex_unlock(&table->lock);
}

static void unload(Unit *unit, Device *device)
{
    UnitOnDevice *loaded = unit->on[device->number];
    observe_unloaded(device, unit);
    kernels_destroy(loaded->kernels, unit->image, device);
    globals_unload(device, unit);
    forget_strings(device, unit->library);
    free(loaded);
}

EXPORT void ompicc_unregister_image(Unit *unit)
{
    if (!unit || lifetime_is_over())
        return;
    units_lock();
    unit_withdraw(unit);
    for (int number = 0; number < device_count_so_far(); number++)
        if (unit->on[number])
            unload(unit, device_find(number));
    units_unlock();
    unit_free(unit);
}
