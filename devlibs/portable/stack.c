/* Each thread's stack in device memory, for variable-length arrays and the frames of recursive
 * functions. It grows upwards. The kernel's entry sets both ends. */

_Thread_local unsigned long ompicc_stack_top, ompicc_stack_end;

void *ompicc_global_pointer(unsigned long address);
void ompicc_stack_exhausted(unsigned long size);

/* The result is a multiple of 16. */
void *ompicc_stack_allocate(unsigned long size)
{
    unsigned long start = ompicc_stack_top;
    if (size > ompicc_stack_end - start)
        ompicc_stack_exhausted(size);
    ompicc_stack_top = start + ((size + 15) & ~15UL);
    return ompicc_global_pointer(start);
}

/* Room at the far end, until the kernel ends; or NULL if there is none. */
void *ompicc_stack_keep(unsigned long size)
{
    size = (size + 15) & ~15UL;
    if (size > ompicc_stack_end - ompicc_stack_top)
        return ompicc_global_pointer(0);
    ompicc_stack_end -= size;
    return ompicc_global_pointer(ompicc_stack_end);
}

/* Gives back `first` and all that was allocated after it. */
void ompicc_stack_release(void *first)
{
    ompicc_stack_top = (unsigned long)first;
}
