/* The environment variables that steer the runtime. They are read once. */
#pragma once

#include "base/support.h"
#include "ompicc/image.h"

#include <stdbool.h>
#include <stddef.h>

enum { ALL_MODULES = (1 << OMPICC_DIALECT_COUNT) - 1 };

typedef enum { OFFLOAD_DEFAULT, OFFLOAD_MANDATORY, OFFLOAD_DISABLED } OffloadPolicy;
typedef enum { HEAP_FULL_WARN, HEAP_FULL_NULL, HEAP_FULL_STOP } HeapFullPolicy;

typedef struct {
    OffloadPolicy offload;
    int default_device;
    int team_count, teams_thread_limit; /* zero if not set */
    unsigned modules;                   /* 1 << dialect for each that OMPICC_DEVICES allows */
    bool by_local_rank;
    bool traces, checks, waits;
    HeapFullPolicy heap_full;
    bool profiles;
    const char *timeline; /* the file that OMPICC_PROFILE names, or NULL */
    bool allows_tool;
    const char *tool_libraries, *nvtx_library; /* or NULL */
    size_t stack_size, heap_size, output_size, cache_size;
} Settings;

const Settings *settings(void);

/* What the MPI launcher or batch system says, or -1. */
int settings_rank(void);
int settings_local_rank(void);

WEAK void omp_display_env(int verbose);

/* For OMP_DISPLAY_ENV and omp_display_env, after the host's OpenMP library has had its turn. */
void settings_display(void);
