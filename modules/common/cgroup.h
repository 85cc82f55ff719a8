/* The limits that control groups put on this process. `membership` is a file like
 * /proc/self/cgroup, and `mount` a folder like /sys/fs/cgroup. */
#pragma once

#include <stdint.h>

#define CGROUP_NO_LIMIT UINT64_MAX

/* The quota of processor time, in processors, rounded up. */
uint64_t cgroup_processors(const char *membership, const char *mount);
uint64_t cgroup_memory(const char *membership, const char *mount);
