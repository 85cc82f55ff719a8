/* Finds the canonical loops that a loop-associated directive applies to. */
#pragma once

#include "openmp/directive.h"

/* Analyses `depth` loops from `body` down. Returns NULL after reporting an error. */
const LoopNest *loop_analyze(const Directive *directive, Stmt *body, int64_t depth);
/* These three have the type `long`. The count is zero or negative for a loop that never runs, and
 * the number is that of the iteration which the loop's variable is at. */
Expr *loop_signed_step(const CanonicalLoop *loop);
Expr *loop_iteration_count(const CanonicalLoop *loop);
Expr *loop_iteration_number(const CanonicalLoop *loop);
/* Whether `variable` is the iteration variable of a loop of the nest, which may be NULL. */
bool loop_nest_counts_with(const LoopNest *nest, const Decl *variable);
/* Who shares the iterations of a `loop` construct: KEYWORD_TEAMS, _PARALLEL or _THREAD. */
Keyword loop_binding(const Directive *loop);
