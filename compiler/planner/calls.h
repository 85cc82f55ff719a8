/* Finds the calls in host code that reach a function variant. */
#pragma once

#include "planner/decisions.h"

void calls_list(Decisions *decisions, const Unit *unit);
