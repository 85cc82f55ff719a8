/* OpenMP's device routines, under the names that our omp.h gives them. */
#pragma once

#include "base/support.h"

/* A file that was compiled without our omp.h calls a routine by its standard name. This gives the
 * definition that name too, which the linker and the loader prefer to the host library's if they
 * meet ours first. */
#define STANDARD_NAME(name)                                                                        \
    EXPORT extern __typeof__(ompicc_##name) omp_##name __attribute__((alias("ompicc_" #name)))

EXPORT int ompicc_get_num_devices(void);
EXPORT int ompicc_get_initial_device(void);
EXPORT int ompicc_get_device_num(void);
EXPORT int ompicc_get_default_device(void);
EXPORT void ompicc_set_default_device(int number);
EXPORT void ompicc_display_env(int verbose);
EXPORT int ompicc_pause_resource(int kind, int number);
EXPORT int ompicc_pause_resource_all(int kind);

EXPORT void *ompicc_target_alloc(size_t size, int number);
EXPORT void ompicc_target_free(void *pointer, int number);
EXPORT int ompicc_target_is_present(const void *pointer, int number);
EXPORT int ompicc_target_is_accessible(const void *pointer, size_t size, int number);
EXPORT void *ompicc_get_mapped_ptr(const void *pointer, int number);
EXPORT int ompicc_target_associate_ptr(const void *host, const void *pointer, size_t size,
                                       size_t offset, int number);
EXPORT int ompicc_target_disassociate_ptr(const void *host, int number);

EXPORT int ompicc_target_memcpy(void *to, const void *from, size_t size, size_t to_offset,
                                size_t from_offset, int to_number, int from_number);
EXPORT int ompicc_target_memcpy_rect(void *to, const void *from, size_t element_size, int rank,
                                     const size_t *volume, const size_t *to_offsets,
                                     const size_t *from_offsets, const size_t *to_dimensions,
                                     const size_t *from_dimensions, int to_number, int from_number);
EXPORT void *ompicc_target_memset(void *to, int byte, size_t size, int number);
