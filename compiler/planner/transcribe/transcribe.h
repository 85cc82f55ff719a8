/* From the C front end's tree and its decisions to the plain data of a plan. */
#pragma once

#include "plan/plan.h"
#include "planner/decisions.h"

/* Errors are counted by `diagnostic_error_count`. */
Plan *transcribe_unit(Unit *unit, const Decisions *decisions, bool is_companion);
