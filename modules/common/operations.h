/* The functions that each module defines. OmpiccModule says what they do. */
#pragma once

#include "ompicc/module.h"

const OmpiccDeviceFacts *device_find(size_t index);
void device_describe(OmpiccModuleDevice *device, OmpiccDescribeLine *line, void *context);

OmpiccStatus queue_create(OmpiccModuleDevice *device, OmpiccModuleQueue **queue);
void queue_destroy(OmpiccModuleQueue *queue);
void queue_native_handles(OmpiccModuleQueue *queue, OmpiccNativeHandles *handles);
OmpiccStatus queue_wait(OmpiccModuleQueue *queue);
OmpiccStatus queue_poll(OmpiccModuleQueue *queue);

OmpiccStatus memory_allocate(OmpiccModuleDevice *device, OmpiccMemoryKind kind, size_t size,
                             OmpiccSlab *slab);
OmpiccStatus memory_release(OmpiccModuleDevice *device, const OmpiccSlab *slab);
void *memory_native_buffer(OmpiccModuleDevice *device, OmpiccAddress address, size_t *offset);
OmpiccStatus memory_copy_to_device(OmpiccModuleQueue *queue, OmpiccAddress to, const void *from,
                                   size_t size);
OmpiccStatus memory_copy_to_host(OmpiccModuleQueue *queue, void *to, OmpiccAddress from,
                                 size_t size);
OmpiccStatus memory_copy_within(OmpiccModuleQueue *queue, OmpiccAddress to, OmpiccAddress from,
                                size_t size);

OmpiccStatus compiler_compile(OmpiccModuleDevice *device, const OmpiccSource *source,
                              OmpiccBinary *binary);

OmpiccStatus kernel_load(OmpiccModuleDevice *device, const OmpiccBinary *binary, const char *entry,
                         OmpiccLoadedKernel *loaded);
void kernel_unload(OmpiccModuleKernel *kernel);
uint32_t kernel_resident_groups(OmpiccModuleKernel *kernel, uint32_t group_size);
OmpiccStatus kernel_launch(OmpiccModuleQueue *queue, OmpiccModuleKernel *kernel,
                           const OmpiccModuleLaunch *launch);
