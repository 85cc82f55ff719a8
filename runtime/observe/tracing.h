/* A device's OMPT trace: records in buffers that the tool provides (OpenMP 5.2, 19.2.5). */
#pragma once

#include "device/device.h"
#include "ompicc/omp-tools.h"

/* It is the tool's `ompt_device_t`. */
typedef struct Tracing Tracing;

Tracing *tracing_create(const Device *device);
ompt_interface_fn_t tracing_lookup(const char *name);

/* Keeps the record if the tool has asked for its type, or else for `emi_type`. */
void tracing_add(Tracing *tracing, ompt_record_ompt_t record, ompt_callbacks_t emi_type);

int tracing_flush(ompt_device_t *device);
int tracing_stop(ompt_device_t *device);

/* A row of a lookup function's table. The last has no name. */
typedef struct {
    const char *name;
    ompt_interface_fn_t function;
} EntryPoint;

#define ENTRY_POINT(name, function) {"ompt_" #name, (ompt_interface_fn_t)(function)}

ompt_interface_fn_t entry_point_named(const EntryPoint *entries, const char *name);
