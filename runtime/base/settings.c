#include "base/settings.h"

#include "base/report.h"
#include "base/support.h"
#include "ompicc/target.h"

#include <ctype.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

static Settings current;

static const char *const policy_names[] = {
    [OFFLOAD_DEFAULT] = "DEFAULT",
    [OFFLOAD_MANDATORY] = "MANDATORY",
    [OFFLOAD_DISABLED] = "DISABLED",
};

static const struct SizeVariable {
    const char *name;
    size_t *value;
    size_t initial, least, most; /* the device library can address no more */
} size_variables[] = {
    {"OMPICC_STACK_SIZE", &current.stack_size, 16 * KILOBYTE, 256, SIZE_MAX},
    {"OMPICC_HEAP_SIZE", &current.heap_size, 64 * MEGABYTE, 64 * KILOBYTE, 32768 * MEGABYTE},
    {"OMPICC_OUTPUT_SIZE", &current.output_size, 8 * MEGABYTE, 4 * KILOBYTE, 2048 * MEGABYTE},
    {"OMPICC_CACHE_SIZE", &current.cache_size, 512 * MEGABYTE, 0, SIZE_MAX},
};

/* Each word for "off" is followed by its opposite. */
static const char *const switch_words[] = {"0", "1", "false", "true", "off", "on", "no", "yes"};

static const char *const heap_full_words[] = {
    [HEAP_FULL_WARN] = "warn", [HEAP_FULL_NULL] = "null", [HEAP_FULL_STOP] = "stop"};

/* The value without the white space around it, which OpenMP allows; NULL if nothing is left. */
static char *read_variable(const char *name)
{
    const char *text = getenv(name);
    while (text && isspace((unsigned char)*text))
        text++;
    if (!text || !*text)
        return NULL;
    int length = (int)strlen(text);
    while (isspace((unsigned char)text[length - 1]))
        length--;
    return allocate_text("%.*s", length, text);
}

/* The index of the variable's value among `words`; 0 if it is not set. */
static size_t read_word(const char *name, const char *const *words, size_t count,
                        const char *advice)
{
    char *text = read_variable(name);
    size_t index = 0;
    while (text && strcasecmp(text, words[index]) != 0)
        if (++index == count)
            report_fatal(NULL, "%s is '%s'; use %s", name, text, advice);
    free(text);
    return index;
}

static bool read_switch(const char *name, const char *advice)
{
    return read_word(name, switch_words, COUNT_OF(switch_words), advice) % 2;
}

/* The host's OpenMP library reads the same variables, and warns of bad values. */
static int read_count(const char *name, int otherwise)
{
    char *text = read_variable(name), *end = NULL;
    long count = text ? strtol(text, &end, 10) : -1;
    bool is_valid = count >= 0 && count <= INT_MAX && !*end;
    free(text);
    return is_valid ? (int)count : otherwise;
}

static size_t read_size(const struct SizeVariable *variable)
{
    static const char units[] = "BKMGT";
    char *text = read_variable(variable->name), *end;
    if (!text)
        return variable->initial;
    unsigned long long size = strtoull(text, &end, 10);
    end += strspn(end, " ");
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end++)) : units;
    int shift = unit ? 10 * (int)(unit - units) : 0;
    if (!isdigit((unsigned char)*text) || !unit || (*end && strcasecmp(end, "B") != 0) ||
        size > (1ULL << 48) >> shift)
        report_fatal(NULL, "%s is '%s'; use a number of bytes, or one that ends in K, M or G",
                     variable->name, text);
    free(text);
    return round_up(lesser(greater(size << shift, variable->least), variable->most), 16);
}

/* -1 if no module has that name. */
static int dialect_named(const char *name)
{
    for (int dialect = 0; dialect < OMPICC_DIALECT_COUNT; dialect++)
        if (!strcmp(name, ompicc_target_row(dialect)->name))
            return dialect;
    return -1;
}

static void read_devices(void)
{
    char *text = read_variable("OMPICC_DEVICES"), *rest = text;
    for (const char *word; rest && (word = strtok_r(rest, ", ", &rest));) {
        int dialect = dialect_named(word);
        if (dialect >= 0)
            current.modules |= 1U << dialect;
        else if (!strcmp(word, "local-rank"))
            current.by_local_rank = true;
        else if (!strcmp(word, "all"))
            current.modules = ALL_MODULES;
        else
            report_fatal(NULL,
                         "OMPICC_DEVICES names '%s'; use a comma list of cuda, opencl, cpu, all "
                         "and local-rank",
                         word);
    }
    if (!current.modules)
        current.modules = ALL_MODULES;
    free(text);
}

static void read_profile(void)
{
    char *text = read_variable("OMPICC_PROFILE");
    const char *extension = text ? strrchr(text, '.') : NULL;
    if (extension && !strcasecmp(extension, ".json"))
        current.timeline = text;
    else
        free(text);
    current.profiles = current.timeline ||
                       read_switch("OMPICC_PROFILE", "1, 0, or a file name that ends in .json");
}

static void read_tools(void)
{
    static const char *const words[] = {"enabled", "disabled"};
    current.allows_tool = read_word("OMP_TOOL", words, COUNT_OF(words), "enabled or disabled") == 0;
    /* A set-user-ID program must not load code that its caller names. */
    if (getauxval(AT_SECURE))
        return;
    current.tool_libraries = read_variable("OMP_TOOL_LIBRARIES");
    current.nvtx_library = read_variable("NVTX_INJECTION64_PATH");
}

static void read_all(void)
{
    current.offload = read_word("OMP_TARGET_OFFLOAD", policy_names, COUNT_OF(policy_names),
                                "default, mandatory or disabled");
    current.heap_full = read_word("OMPICC_HEAP_FULL", heap_full_words, COUNT_OF(heap_full_words),
                                  "warn, null or stop");
    current.default_device = read_count("OMP_DEFAULT_DEVICE", 0);
    current.team_count = read_count("OMP_NUM_TEAMS", 0);
    current.teams_thread_limit = read_count("OMP_TEAMS_THREAD_LIMIT", 0);
    current.waits = read_switch("OMPICC_WAIT", "1 or 0");
    current.traces = read_switch("OMPICC_TRACE", "1 or 0");
    current.checks = read_switch("OMPICC_CHECK", "1 or 0");
    read_devices();
    read_profile();
    read_tools();
    for (size_t i = 0; i < COUNT_OF(size_variables); i++)
        *size_variables[i].value = read_size(&size_variables[i]);
}

const Settings *settings(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_all);
    return &current;
}

/* Slurm comes last: under `mpirun` in a job, its variables describe the batch script. */
static const struct {
    const char *rank, *local_rank;
} launchers[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_LOCAL_RANK"},
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_LOCAL_RANK"},
    {"PMI_RANK", "MPI_LOCALRANKID"},
    {"PALS_RANKID", "PALS_LOCAL_RANKID"},
    {"FLUX_TASK_RANK", "FLUX_TASK_LOCAL_ID"},
    {"SLURM_PROCID", "SLURM_LOCALID"},
};

int settings_rank(void)
{
    int rank = -1;
    for (size_t i = 0; rank < 0 && i < COUNT_OF(launchers); i++)
        rank = read_count(launchers[i].rank, -1);
    return rank;
}

int settings_local_rank(void)
{
    int rank = -1;
    for (size_t i = 0; rank < 0 && i < COUNT_OF(launchers); i++)
        rank = read_count(launchers[i].local_rank, -1);
    return rank;
}

/* The block is the host library's to print, and nothing can be added to it. Only a program that
 * has no such library gets one from us. */
void settings_display(void)
{
    const Settings *now = settings();
    if (!omp_display_env)
        fprintf(stderr,
                "\nOPENMP DISPLAY ENVIRONMENT BEGIN\n  _OPENMP = '202111'\n"
                "  [all] OMP_TARGET_OFFLOAD = '%s'\n  [all] OMP_DEFAULT_DEVICE = '%d'\n"
                "  [device] OMP_NUM_TEAMS = '%d'\n  [device] OMP_TEAMS_THREAD_LIMIT = '%d'\n"
                "OPENMP DISPLAY ENVIRONMENT END\n",
                policy_names[now->offload], now->default_device, now->team_count,
                now->teams_thread_limit);
    else
        report_note(NULL, "_OPENMP = '202111' for device constructs");
    for (size_t i = 0; i < COUNT_OF(size_variables); i++)
        report_note(NULL, "%s = '%zu'", size_variables[i].name, *size_variables[i].value);
}

__attribute__((constructor)) static void display_if_asked(void)
{
    char *text = read_variable("OMP_DISPLAY_ENV");
    if (text && (!strcasecmp(text, "true") || !strcasecmp(text, "verbose")))
        settings_display();
    free(text);
}
