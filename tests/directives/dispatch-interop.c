// The objects of an `interop` clause are the first appended arguments, and one picks the device.
#include "case.h"

static omp_interop_t seen[2];
static int seen_device;

static void with_objects(omp_interop_t first, omp_interop_t second)
{
    seen[0] = first;
    seen[1] = second;
    seen_device = omp_get_default_device();
}

#pragma omp declare variant(with_objects) match(construct = {dispatch})                            \
    append_args(interop(targetsync), interop(target))
static void plain(void)
{
}

int main(void)
{
    int device = omp_get_default_device(), code = 1;
    omp_interop_t mine, other;
#pragma omp interop init(targetsync : mine) init(target : other)
    omp_set_default_device(omp_get_initial_device());
#pragma omp dispatch interop(mine)
    plain();
    CHECK(seen[0] == mine && seen[1] && seen[1] != mine && seen_device == device);
#pragma omp dispatch interop(other, mine) device(device)
    plain();
    CHECK(seen[0] == other && seen[1] == mine);
    CHECK(omp_get_interop_int(mine, omp_ipr_device_num, &code) == device && code == 0);
#pragma omp interop destroy(mine) destroy(other)
    omp_set_default_device(device);
    return finish();
}
