/* Does with the IR of an image what ompicc-link does. The checksum would turn every changed input
 * away, so it is made right first. */
#include "target.h"

#include "backend/backend.h"
#include "base/arena.h"
#include "serial/serial.h"

#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

static const void *sealed(const uint8_t *bytes, size_t size)
{
    uint64_t header[2], *copy = arena_copy(bytes, size);
    if (size >= sizeof header)
        copy[1] = XXH3_64bits(bytes + sizeof header, size - sizeof header);
    return copy;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    make_fresh();
    const char *problem;
    ProgramUnit *unit = serial_read(sealed(bytes, size), size, &problem);
    if (!unit)
        return 0;
    LinkOptions options = {.is_final = true, .lacks = size % 4 ? 0 : size / 4 % 32};
    FOR_EACH (function, unit->ir->functions)
        if ((*function)->is_kernel)
            backend_gpu_code(
                (BackendRequest){{&unit, 1, 1},
                                 *function,
                                 ompicc_target_row(size % 3 ? OMPICC_OPENCL : OMPICC_CUDA),
                                 .link = options});
    return 0;
}
