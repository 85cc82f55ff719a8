/* The IR as text, in OpenCL C, CUDA or C. The printer knows spelling only: the back end has removed
 * whatever a dialect cannot say. */
#pragma once

#include "ir/ir.h"
#include "ompicc/image.h"

typedef struct {
    enum ompicc_dialect dialect;
    unsigned flags; /* enum ompicc_image_flag */
    bool omits_lines;
    IrSpace stored_space; /* What IR_SPACE_UNKNOWN stands for. */
} PrintOptions;

/* Lists of functions have callees before their callers. */
typedef struct {
    const char *name; /* Of the entry, which takes words and calls the body. */
    /* The last is the body, which takes the header words, the captures, and a pointer to each of
     * `team_variables`. */
    IrFunctionList functions;
    IrFunctionList checked_functions; /* The same for OMPICC_FACT_CHECKED, or none. */
    IrVariableList team_variables;
    struct ompicc_traits traits;
    uint64_t restricted;     /* The captures that are `restrict`. */
    uint64_t aligned;        /* Those that are told to be aligned. */
    unsigned required_lanes; /* On OpenCL: the width of sub-groups to ask for, or zero. */
    bool takes_slabs;        /* On OpenCL: see OMPICC_LACKS_RESIDENCY. */
    bool is_seldom_used;     /* On the cpu module: it is not worth a long build. */
} PrintedKernel;

/* A function whose linkage is not internal keeps its name to the letter. */
typedef struct {
    LIST(PrintedKernel) kernels;
    IrFunctionList exports, checked_exports;
    LIST(const char *) pointers; /* Those that the runtime sets to the addresses of globals. */
    bool defines_pointers;       /* Else another part of the unit does. */
} PrintedFile;

const char *print_gpu_source(const PrintOptions *options, const PrintedKernel *kernel);
const char *print_cpu_source(const PrintOptions *options, const PrintedFile *file);
