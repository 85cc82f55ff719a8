/* Finds the calls in host code that reach a function variant. */
#pragma once

#include "plan/plan.h"

void calls_list(Plan *plan, const Unit *unit);
