/* The `fuse` construct, which transforms a sequence of loops. */
#pragma once

#include "openmp/directive.h"

/* Sets what the directive generates, or reports an error. Its `nest` lists the sequence. */
void fuse_loops(Directive *directive, Stmt *body);
