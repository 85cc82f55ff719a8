/* The program's OMPT tool: its start and end, its callbacks, and the devices that it knows of. */
#pragma once

#include "device/device.h"
#include "observe/tracing.h"

extern atomic_bool tool_is_active;

/* Call it once. */
void tool_start(void);

/* NULL if the tool has none for the event, or is not active. */
ompt_callback_t tool_callback(ompt_callbacks_t event);
#define TOOL_CALLBACK(name) ((ompt_callback_##name##_t)tool_callback(ompt_callback_##name))

/* The tool's word for the calling task. NULL if it is not active. */
ompt_data_t *tool_task_data(void);

/* The device's trace. The first call for a device tells the tool of it. */
Tracing *tool_meet_device(const Device *device);

/* The number by which the tool knows the host. */
int tool_host_number(void);

uint64_t tool_unique_id(void);
