/* The host compiler's omp.h, with the device routines bound to the ompicc runtime.
 *
 * The routines keep their names in the source and get other symbols, so which runtime answers does
 * not depend on the order of libraries. What an older host header lacks of OpenMP is added. */
#ifndef OMPICC_OMP_H
#define OMPICC_OMP_H

#pragma GCC system_header

#pragma redefine_extname omp_display_env ompicc_display_env
#pragma redefine_extname omp_get_default_device ompicc_get_default_device
#pragma redefine_extname omp_get_device_num ompicc_get_device_num
#pragma redefine_extname omp_get_initial_device ompicc_get_initial_device
#pragma redefine_extname omp_get_interop_int ompicc_get_interop_int
#pragma redefine_extname omp_get_interop_name ompicc_get_interop_name
#pragma redefine_extname omp_get_interop_ptr ompicc_get_interop_ptr
#pragma redefine_extname omp_get_interop_rc_desc ompicc_get_interop_rc_desc
#pragma redefine_extname omp_get_interop_str ompicc_get_interop_str
#pragma redefine_extname omp_get_interop_type_desc ompicc_get_interop_type_desc
#pragma redefine_extname omp_get_mapped_ptr ompicc_get_mapped_ptr
#pragma redefine_extname omp_get_num_devices ompicc_get_num_devices
#pragma redefine_extname omp_get_num_interop_properties ompicc_get_num_interop_properties
#pragma redefine_extname omp_init_allocator ompicc_init_allocator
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
#pragma redefine_extname omp_target_memcpy_rect ompicc_target_memcpy_rect
#pragma redefine_extname omp_target_memset ompicc_target_memset

/* These take an array of omp_depend_t, which each compiler lays out in its own way. */
#ifdef __clang__
#pragma redefine_extname omp_target_memcpy_async ompicc_target_memcpy_async_llvm
#pragma redefine_extname omp_target_memcpy_rect_async ompicc_target_memcpy_rect_async_llvm
#pragma redefine_extname omp_target_memset_async ompicc_target_memset_async_llvm
#else
#pragma redefine_extname omp_target_memcpy_async ompicc_target_memcpy_async
#pragma redefine_extname omp_target_memcpy_rect_async ompicc_target_memcpy_rect_async
#pragma redefine_extname omp_target_memset_async ompicc_target_memset_async
#endif

#include_next <omp.h>

#ifdef __cplusplus
extern "C" {
#endif

#undef omp_initial_device
#undef omp_invalid_device
#define omp_initial_device (-1)
#define omp_invalid_device (-4)

/* A newer header has these as enumerators, of the same values. */
#define omp_atk_pin_device ((omp_alloctrait_key_t)9)
#define omp_atk_preferred_device ((omp_alloctrait_key_t)10)
#define omp_atk_device_access ((omp_alloctrait_key_t)11)
#define omp_atk_target_access ((omp_alloctrait_key_t)12)
#define omp_atk_atomic_scope ((omp_alloctrait_key_t)13)
#define omp_atk_part_size ((omp_alloctrait_key_t)14)
#define omp_atv_device ((omp_alloctrait_value_t)7)
#define omp_atv_single ((omp_alloctrait_value_t)20)
#define omp_atv_multiple ((omp_alloctrait_value_t)21)
#define omp_atv_memspace ((omp_alloctrait_value_t)22)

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

/* LLVM's header has these, and GCC's from version 15. */
#if !defined(KMP_VERSION_MAJOR) && __GNUC__ < 15
typedef __INTPTR_TYPE__ omp_intptr_t;
typedef void *omp_interop_t;
#define omp_interop_none ((omp_interop_t)0)

typedef enum omp_interop_property_t {
    omp_ipr_fr_id = -1,
    omp_ipr_fr_name = -2,
    omp_ipr_vendor = -3,
    omp_ipr_vendor_name = -4,
    omp_ipr_device_num = -5,
    omp_ipr_platform = -6,
    omp_ipr_device = -7,
    omp_ipr_device_context = -8,
    omp_ipr_targetsync = -9,
    omp_ipr_first = -9
} omp_interop_property_t;

typedef enum omp_interop_rc_t {
    omp_irc_no_value = 1,
    omp_irc_success = 0,
    omp_irc_empty = -1,
    omp_irc_out_of_range = -2,
    omp_irc_type_int = -3,
    omp_irc_type_ptr = -4,
    omp_irc_type_str = -5,
    omp_irc_other = -6
} omp_interop_rc_t;

typedef enum omp_interop_fr_t {
    omp_ifr_cuda = 1,
    omp_ifr_cuda_driver = 2,
    omp_ifr_opencl = 3,
    omp_ifr_sycl = 4,
    omp_ifr_hip = 5,
    omp_ifr_level_zero = 6,
    omp_ifr_last = 7
} omp_interop_fr_t;

extern int omp_get_num_interop_properties(omp_interop_t);
extern omp_intptr_t omp_get_interop_int(omp_interop_t, omp_interop_property_t, int *);
extern void *omp_get_interop_ptr(omp_interop_t, omp_interop_property_t, int *);
extern const char *omp_get_interop_str(omp_interop_t, omp_interop_property_t, int *);
extern const char *omp_get_interop_name(omp_interop_t, omp_interop_property_t);
extern const char *omp_get_interop_type_desc(omp_interop_t, omp_interop_property_t);
extern const char *omp_get_interop_rc_desc(omp_interop_t, omp_interop_rc_t);
#endif

/* LLVM's header has these from version 18, and GCC's from version 16. */
#if defined(KMP_VERSION_MAJOR) ? __clang_major__ < 18 : __GNUC__ < 16
extern void *omp_target_memset(void *, int, __SIZE_TYPE__, int);
extern void *omp_target_memset_async(void *, int, __SIZE_TYPE__, int, int, omp_depend_t *);
#endif

/* For OpenCL libraries: the `cl_mem` that holds a device address, with the address's offset in
 * bytes in the last argument. Null if the device has no such buffer. */
extern void *ompicc_get_opencl_buffer(const void *, int, __SIZE_TYPE__ *);

#ifdef __cplusplus
}
#endif

#endif
