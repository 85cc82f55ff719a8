/* Version 1 of control groups has a tree of folders for each controller, and version 2 one unified
 * tree with other file names. A machine may have both. In either, a group is also bound by every
 * group above it. A container sees its own group as the root, so missing folders are no error. */
#include "common/cgroup.h"

#include "common/arithmetic.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    uint64_t (*limit_in)(const char *folder, bool is_unified);
} Controller;

/* "max", -1 and a missing file all give a number that is not positive. */
static long read_number(const char *folder, const char *name, int field)
{
    char path[2 * PATH_MAX], line[64] = "", *rest = line;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    bool has_line = fgets(line, sizeof line, file);
    fclose(file);
    while (field-- > 0)
        strsep(&rest, " ");
    return has_line && rest ? strtol(rest, NULL, 10) : 0;
}

static uint64_t processors_in(const char *folder, bool is_unified)
{
    long quota = read_number(folder, is_unified ? "cpu.max" : "cpu.cfs_quota_us", 0);
    if (quota <= 0)
        return CGROUP_NO_LIMIT;
    long period = is_unified ? read_number(folder, "cpu.max", 1)
                             : read_number(folder, "cpu.cfs_period_us", 0);
    return period > 0 ? (uint64_t)((quota - 1) / period + 1) : CGROUP_NO_LIMIT;
}

static uint64_t memory_in(const char *folder, bool is_unified)
{
    long bytes = read_number(folder, is_unified ? "memory.max" : "memory.limit_in_bytes", 0);
    return bytes > 0 ? (uint64_t)bytes : CGROUP_NO_LIMIT;
}

static uint64_t limit_of_group(const Controller *controller, const char *mount, const char *group,
                               bool is_unified)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/%s%s", mount, is_unified ? "." : controller->name, group);
    char *below_root = folder + strlen(mount) + 1;
    uint64_t limit = controller->limit_in(folder, is_unified);
    for (char *slash; (slash = strrchr(below_root, '/'));) {
        *slash = '\0';
        limit = least(limit, controller->limit_in(folder, is_unified));
    }
    return limit;
}

static bool is_listed(const Controller *controller, char *names)
{
    for (const char *name; (name = strsep(&names, ","));)
        if (strcmp(name, controller->name) == 0)
            return true;
    return false;
}

static uint64_t limit_of(const Controller *controller, const char *membership, const char *mount)
{
    uint64_t limit = CGROUP_NO_LIMIT;
    FILE *file = fopen(membership, "re");
    if (!file)
        return limit;
    /* Each line is "number:controllers:group", with no controllers in the unified tree. */
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
        char *rest = line;
        strsep(&rest, ":");
        char *names = strsep(&rest, ":");
        const char *group = strsep(&rest, "\n");
        bool is_unified = group && !*names;
        if (is_unified || (group && is_listed(controller, names)))
            limit = least(limit, limit_of_group(controller, mount, group, is_unified));
    }
    fclose(file);
    return limit;
}

uint64_t cgroup_processors(const char *membership, const char *mount)
{
    return limit_of(&(Controller){"cpu", processors_in}, membership, mount);
}

uint64_t cgroup_memory(const char *membership, const char *mount)
{
    return limit_of(&(Controller){"memory", memory_in}, membership, mount);
}
