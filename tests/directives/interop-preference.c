// `prefer_type` chooses between CUDA's two interfaces. An OpenCL device has only its own.
// modules: cuda opencl
#include "case.h"

static omp_intptr_t runtime_of(omp_interop_t object)
{
    return omp_get_interop_int(object, omp_ipr_fr_id, NULL);
}

int main(void)
{
    omp_interop_t plain, runtime, driver;
#pragma omp interop init(targetsync : plain)
#pragma omp interop init(prefer_type("hip", "cuda", "cuda_driver"), targetsync : runtime)
#pragma omp interop init(prefer_type(omp_ifr_cuda_driver, omp_ifr_cuda), targetsync : driver)
    int is_cuda = runtime_of(plain) == omp_ifr_cuda_driver;
    CHECK(runtime_of(runtime) == (is_cuda ? omp_ifr_cuda : omp_ifr_opencl));
    CHECK(runtime_of(driver) == (is_cuda ? omp_ifr_cuda_driver : omp_ifr_opencl));
#pragma omp interop destroy(plain) destroy(runtime) destroy(driver)
    return finish();
}
