/* What the runtime keeps on each device for the device library, which repeats these declarations
 * because it is not preprocessed. Fields may be added at the end. */
#pragma once

struct ompicc_state {
    int device_number, device_count;
    /* Records of printf and its kin; see runtime/launch/output.h. Set before a kernel with
     * OMPICC_USES_OUTPUT runs. */
    unsigned long output, output_size;
    /* Memory for malloc, zeroed at first. Set before a kernel with OMPICC_USES_HEAP runs. */
    unsigned long heap, heap_size;
    /* Pairs of words for `indirect` functions: the host's address, then the device's value. */
    unsigned long indirect, indirect_count;
    int most_teams, teams_thread_limit; /* The control variables; zero if they are not set. */
    unsigned long malloc_may_fail;      /* A full heap gives null, and does not stop the program. */
    unsigned long channel;              /* For reverse offload; see reverse.h. */
};
