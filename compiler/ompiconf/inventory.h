/* The devices that a program would see. */
#pragma once

#include "driver/installation.h"
#include "ompicc/module.h"

typedef struct {
    const char *label, *value;
} Detail;

typedef LIST(Detail) DetailList;

typedef struct {
    enum ompicc_dialect dialect;
    const char *name;
    const OmpiccModule *table; /* NULL if the module did not load. */
    const char *problem;       /* Why there is no device, or what was left out, or NULL. */
    int first_number;          /* The other devices follow on. */
    LIST(const OmpiccDeviceFacts *) devices;
} ModuleDevices;

typedef LIST(ModuleDevices) Inventory;

/* The modules come in the order of their devices' numbers. */
Inventory inventory_take(ModuleSet modules);
DetailList inventory_details(const ModuleDevices *module, size_t index);
