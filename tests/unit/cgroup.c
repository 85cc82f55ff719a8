/* The limits of control groups, read from trees that are built in a temporary folder. */
#include "unit.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/cgroup.h"

static char folder[] = P_tmpdir "/cgroup-XXXXXX";

static int enter_folder(void **state)
{
    (void)state;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static int remove_folder(void **state)
{
    (void)state;
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void write_file(const char *path, const char *text)
{
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++) {
        char *parent = strndup(path, (size_t)(slash - path));
        mkdir(parent, 0700);
        free(parent);
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static uint64_t limit_for(uint64_t (*read)(const char *, const char *), const char *membership)
{
    write_file("membership", membership);
    return read("membership", ".");
}

static void the_tightest_quota_counts(void **state)
{
    (void)state;
    write_file("job/cpu.max", "250000 100000\n");
    write_file("job/step/cpu.max", "max 100000\n");
    write_file("cpu/cpu.cfs_quota_us", "-1\n");
    write_file("cpu/job/cpu.cfs_quota_us", "100000\n");
    write_file("cpu/job/cpu.cfs_period_us", "50000\n");
    assert_int_equal(limit_for(cgroup_processors, "0::/job/step\n"), 3);
    assert_int_equal(limit_for(cgroup_processors, "0::/\n"), CGROUP_NO_LIMIT);
    assert_int_equal(limit_for(cgroup_processors, "4:cpuset:/job\n"), CGROUP_NO_LIMIT);
    assert_int_equal(limit_for(cgroup_processors, "3:cpu,cpuacct:/job/gone\n0::/job\n"), 2);
    assert_int_equal(limit_for(cgroup_processors, "nonsense\n"), CGROUP_NO_LIMIT);
}

static void a_container_has_its_limit_at_the_root(void **state)
{
    (void)state;
    write_file("memory/memory.limit_in_bytes", "8589934592\n");
    write_file("job/memory.max", "max\n");
    write_file("job/step/memory.max", "4096\n");
    assert_int_equal(limit_for(cgroup_memory, "4:memory:/docker/0f3a\n"), 8589934592);
    assert_int_equal(limit_for(cgroup_memory, "0::/job/step/task\n"), 4096);
    assert_int_equal(limit_for(cgroup_memory, "0::/job\n"), CGROUP_NO_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_quota_counts),
        cmocka_unit_test(a_container_has_its_limit_at_the_root),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
