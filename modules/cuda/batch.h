/* A time loop launches the same few kernels over and over. The driver takes a whole graph of them
 * for little more than the price of one, and the GPU starts them sooner after each other. So in a
 * long run of launches they are held back, and go out as a graph whose arguments are brought up to
 * date. Nothing can tell, as all else that enters the stream sends them first. */
#pragma once

#include "cuda/driver.h"

typedef struct {
    CUfunction function;
    uint64_t serial; /* unlike `function`, never that of a kernel which was unloaded */
} Entry;

/* Starts as all zeros. */
typedef struct {
    unsigned run_length; /* launches since anything else entered the stream */
    struct Backlog *backlog;
} Batch;

OmpiccStatus batch_launch(OmpiccModuleQueue *queue, Entry entry, const OmpiccModuleLaunch *launch);
/* Sends what is held back. */
OmpiccStatus batch_flush(OmpiccModuleQueue *queue);
void batch_close(OmpiccModuleQueue *queue);
