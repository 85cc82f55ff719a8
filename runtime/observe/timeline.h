/* OMPICC_PROFILE=name.json: the events in the Trace Event format, one file for each MPI rank.
 * Callers take turns. */
#pragma once

#include "observe/profile.h"

/* Makes the file, unless that has been done. */
void timeline_open(void);

void timeline_add(const ProfileEvent *event, const char *place);
