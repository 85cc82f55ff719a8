/* Some things can be told to a platform only through the environment. What the user has set stays.
 */
#include "opencl/opencl_module.h"

#include "common/share.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { ROOM_FOR_A_BUILD = 16 << 20 };

/* An empty variable, as scripts leave them, counts as unset. */
static const char *setting_of(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static void suggest(const char *name, const char *value)
{
    if (value && !setting_of(name))
        setenv(name, value, true);
}

/* PoCL starts a thread for every core of the machine unless one of these says otherwise. Its
 * versions read one or both of the first two. The third is what some sites document. */
static void keep_pocl_to_share(const char *share)
{
    static const char *const names[] = {"POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT",
                                        "POCL_MAX_CPU_CU_COUNT"};
    const char *chosen = NULL;
    for (size_t i = 0; !chosen && i < COUNT_OF(names); i++)
        chosen = setting_of(names[i]);
    suggest(names[0], chosen ? chosen : share);
    suggest(names[1], chosen ? chosen : share);
}

/* A job that has the whole machine sets nothing. */
static void keep_to_share(void)
{
    char count[16];
    snprintf(count, sizeof count, "%u", share_thread_count());
    const char *share = share_thread_count() < sysconf(_SC_NPROCESSORS_CONF) ? count : NULL;
    keep_pocl_to_share(share);
    suggest("DPCPP_CPU_NUM_CUS", share); /* Intel's CPU runtime */
}

/* Whether there is room to write in the folder, or where it would be made. `path` is cut short. */
static bool is_usable(char *path)
{
    while (access(path, F_OK) != 0 && strrchr(path, '/') > path)
        *strrchr(path, '/') = '\0';
    struct statvfs disk;
    return access(path, W_OK | X_OK) == 0 && statvfs(path, &disk) == 0 &&
           (!disk.f_blocks || disk.f_bavail * disk.f_frsize >= ROOM_FOR_A_BUILD);
}

/* PoCL cannot start or build without its cache, and a node's home may be read-only or full. */
static void give_pocl_a_cache(void)
{
    const char *cache = setting_of("XDG_CACHE_HOME"), *home = setting_of("HOME");
    const char *temporary = setting_of("TMPDIR");
    char path[PATH_MAX];
    if (setting_of("POCL_CACHE_DIR") || !(cache || home))
        return;
    snprintf(path, sizeof path, cache ? "%s/pocl/kcache" : "%s/.cache/pocl/kcache",
             cache ? cache : home);
    if (is_usable(path))
        return;
    snprintf(path, sizeof path, "%s/ompicc-pocl-%u", temporary ? temporary : "/tmp",
             (unsigned)geteuid());
    mkdir(path, S_IRWXU);
    struct stat status;
    if (lstat(path, &status) == 0 && status.st_uid == geteuid() &&
        status.st_mode == (S_IFDIR | S_IRWXU))
        suggest("POCL_CACHE_DIR", path);
}

static bool has_asked_for_doubles;

bool environment_asked_for_doubles(void)
{
    return has_asked_for_doubles;
}

void environment_prepare(void)
{
    keep_to_share();
    give_pocl_a_cache();
    /* The vectoriser of Intel's CPU runtime ignores dependences between a loop's iterations, such
     * as `a[i] = a[i - 8] + 1`, and crashes on some valid kernels. */
    suggest("CL_CONFIG_CPU_VECTORIZER_MODE", "1");
    /* Rusticl hides a GPU's doubles until it is asked, and ours in software are far slower. */
    has_asked_for_doubles = !setting_of("RUSTICL_FEATURES");
    suggest("RUSTICL_FEATURES", "fp64");
    /* PoCL 3 to 7 compile groups of two in a way of their own, which gets barriers wrong. */
    suggest("POCL_FULL_REPLICATION_THRESHOLD", "0");
}

/* PoCL 7 runs some code twice in a kernel that it has compiled for groups of one thread. */
void environment_suit(const OmpiccModuleDevice *device)
{
    if (device->driver == DRIVER_POCL_CPU && property_version(device, CL_DRIVER_VERSION) >= 70)
        suggest("POCL_WORK_GROUP_SPECIALIZATION", "0");
}

/* A child process would take this for the user's wish. */
void environment_finish(void)
{
    if (has_asked_for_doubles)
        unsetenv("RUSTICL_FEATURES");
}
