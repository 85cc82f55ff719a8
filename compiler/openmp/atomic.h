/* Recognises the statement of an `atomic` construct. */
#pragma once

#include "openmp/directive.h"

/* Returns NULL after reporting an error. */
const Atomic *atomic_analyze(const Directive *directive, Stmt *body);
