/* The device routines as Fortran's omp_lib calls them. The memory routines are bound to C's names.
 */
#include "calls/routines.h"

#include <stdint.h>

#define QUERY(name)                                                                                \
    EXPORT int32_t omp_##name##_(void)                                                             \
    {                                                                                              \
        return ompicc_##name();                                                                    \
    }

QUERY(get_num_devices)
QUERY(get_initial_device)
QUERY(get_device_num)
QUERY(get_default_device)

EXPORT void omp_set_default_device_(const int32_t *number)
{
    ompicc_set_default_device(*number);
}

EXPORT void omp_set_default_device_8_(const int64_t *number)
{
    ompicc_set_default_device((int)*number);
}

EXPORT int32_t omp_pause_resource_(const int32_t *kind, const int32_t *number)
{
    return ompicc_pause_resource(*kind, *number);
}

EXPORT int32_t omp_pause_resource_all_(const int32_t *kind)
{
    return ompicc_pause_resource_all(*kind);
}
