/* One `#pragma omp` line on its way to the host compiler. */
#pragma once

#include "planner/transcribe/transcriber.h"

typedef struct {
    const HostRegion *region;
    const Directive *first, *last;
    DirectiveSet written; /* The leaves of the line. */
    DirectiveSet kept;    /* Those that the host compiler sees. */
    const char *name;     /* Of the latter, each after a space. */
} HostLine;

void write_host_line(HostCode *code, const HostLine *line);

bool host_line_depends_on_all_memory(const Clause *clause);
