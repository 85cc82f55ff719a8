/* The one routine of OpenACC that device code may call. */

int ompicc_processor_is(unsigned processors);

/* The types are those of openacc.h, and the sets those of ompicc/processor.h. */
int acc_on_device(int type)
{
    enum { NOT_HOST = 3, NVIDIA, RADEON, OTHER_GPU, CPU };
    if (ompicc_processor_is(1 << 1))
        return type == NOT_HOST || type == CPU;
    if (ompicc_processor_is(1 << 2))
        return type == NOT_HOST || type == NVIDIA;
    if (ompicc_processor_is(1 << 3))
        return type == NOT_HOST || type == RADEON;
    return type == NOT_HOST || type == OTHER_GPU;
}
