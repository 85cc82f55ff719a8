/* The control variables that steer offloading. OpenMP scopes them by task, which only the host's
 * OpenMP library can do, so that library keeps them for us. */
#pragma once

int icv_default_device(void);
void icv_set_default_device(int number);

/* Zero when they are not set. */
int icv_team_count(void);
int icv_teams_thread_limit(void);
