/* The host compiler's omp.h, with the device routines bound to the ompicc runtime.
 *
 * The routines keep their names in the source and get other symbols, so which runtime answers does
 * not depend on the order of libraries. What an older host header lacks of OpenMP 5.2 is added. */
#ifndef OMPICC_OMP_H
#define OMPICC_OMP_H

#pragma GCC system_header

#pragma redefine_extname omp_display_env ompicc_display_env
#pragma redefine_extname omp_get_default_device ompicc_get_default_device
#pragma redefine_extname omp_get_device_num ompicc_get_device_num
#pragma redefine_extname omp_get_initial_device ompicc_get_initial_device
#pragma redefine_extname omp_get_mapped_ptr ompicc_get_mapped_ptr
#pragma redefine_extname omp_get_num_devices ompicc_get_num_devices
#pragma redefine_extname omp_pause_resource ompicc_pause_resource
#pragma redefine_extname omp_pause_resource_all ompicc_pause_resource_all
#pragma redefine_extname omp_set_default_device ompicc_set_default_device
#pragma redefine_extname omp_target_alloc ompicc_target_alloc
#pragma redefine_extname omp_target_associate_ptr ompicc_target_associate_ptr
#pragma redefine_extname omp_target_disassociate_ptr ompicc_target_disassociate_ptr
#pragma redefine_extname omp_target_free ompicc_target_free
#pragma redefine_extname omp_target_is_accessible ompicc_target_is_accessible
#pragma redefine_extname omp_target_is_present ompicc_target_is_present
#pragma redefine_extname omp_target_memcpy ompicc_target_memcpy
#pragma redefine_extname omp_target_memcpy_async ompicc_target_memcpy_async
#pragma redefine_extname omp_target_memcpy_rect ompicc_target_memcpy_rect
#pragma redefine_extname omp_target_memcpy_rect_async ompicc_target_memcpy_rect_async

#include_next <omp.h>

#ifdef __cplusplus
extern "C" {
#endif

#undef omp_initial_device
#undef omp_invalid_device
#define omp_initial_device (-1)
#define omp_invalid_device (-4)

/* LLVM's header has these, and GCC's from version 13. */
#if !defined(KMP_VERSION_MAJOR) && __GNUC__ < 13
extern void *omp_get_mapped_ptr(const void *, int);
extern int omp_target_is_accessible(const void *, __SIZE_TYPE__, int);
extern int omp_target_memcpy_async(void *, const void *, __SIZE_TYPE__, __SIZE_TYPE__,
                                   __SIZE_TYPE__, int, int, int, omp_depend_t *);
extern int omp_target_memcpy_rect_async(void *, const void *, __SIZE_TYPE__, int,
                                        const __SIZE_TYPE__ *, const __SIZE_TYPE__ *,
                                        const __SIZE_TYPE__ *, const __SIZE_TYPE__ *,
                                        const __SIZE_TYPE__ *, int, int, int, omp_depend_t *);
#endif

#ifdef __cplusplus
}
#endif

#endif
