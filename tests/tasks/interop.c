// An interop object tells of its device, has a queue where the module has one, and is ordered by
// its dependences.
#include "case.h"
#include <string.h>

int main(void)
{
    int value = 0, code = 99;
    omp_interop_t object = omp_interop_none;
    omp_get_interop_int(object, omp_ipr_device_num, &code);
    CHECK(code == omp_irc_empty);

#pragma omp target nowait map(from : value) depend(out : value)
    value = 1;
#pragma omp interop init(targetsync : object) depend(in : value)
    CHECK(value == 1 && object != omp_interop_none);
    CHECK(omp_get_interop_int(object, omp_ipr_device_num, &code) == omp_get_default_device());
    CHECK(code == omp_irc_success);
    CHECK(!omp_get_interop_str(object, omp_ipr_device_num, &code) && code == omp_irc_type_int);
    CHECK(!strcmp(omp_get_interop_name(object, omp_ipr_targetsync), "targetsync"));

    omp_intptr_t runtime = omp_get_interop_int(object, omp_ipr_fr_id, NULL);
    void *queue = omp_get_interop_ptr(object, omp_ipr_targetsync, &code);
    if (runtime == omp_ifr_opencl || runtime == omp_ifr_cuda_driver)
        CHECK(queue && omp_get_interop_ptr(object, omp_ipr_device_context, NULL));
    else
        CHECK(code == omp_irc_no_value);
#pragma omp interop use(object)
#pragma omp interop destroy(object)
    CHECK(object == omp_interop_none);
    return finish();
}
