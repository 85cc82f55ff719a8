/* The calls of generated code that only files under `requires unified_shared_memory` make. */
#include "mapping/mirror.h"

EXPORT void ompicc_finish_kernels(void)
{
    queues_finish_kernels();
}

EXPORT void ompicc_send_ahead(void)
{
    mirror_send_ahead();
}
