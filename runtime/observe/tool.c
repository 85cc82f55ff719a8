/* A tool is started once (OpenMP 5.2, 19.2). LLVM's libomp does that itself, reports the host's
 * events, and shares the tool's callbacks with a library for devices that connects to it. GCC's
 * libgomp has no OMPT, so there the tool is ours to start, and hears of devices alone. */
#include "observe/tool.h"

#include "base/settings.h"
#include "base/shadowed.h"
#include "device/lifetime.h"
#include "observe/events.h"

#include <dlfcn.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OPENMP_VERSION = 202111 };

/* This reference also makes the linker export a definition that is in the program itself. */
#pragma weak ompt_start_tool
WEAK void ompt_libomp_connect(ompt_start_tool_result_t *library);
WEAK int omp_get_max_threads(void);

static const bool is_device_event[] = {
    [ompt_callback_device_initialize] = true,
    [ompt_callback_device_finalize] = true,
    [ompt_callback_device_load] = true,
    [ompt_callback_device_unload] = true,
    [ompt_callback_target] = true,
    [ompt_callback_target_emi] = true,
    [ompt_callback_target_data_op] = true,
    [ompt_callback_target_data_op_emi] = true,
    [ompt_callback_target_map] = true,
    [ompt_callback_target_map_emi] = true,
    [ompt_callback_target_submit] = true,
    [ompt_callback_target_submit_emi] = true,
    [ompt_callback_error] = false,
};

atomic_bool tool_is_active;

static ompt_start_tool_result_t *own_tool; /* NULL if it is libomp's */
static _Atomic(ompt_callback_t) own_callbacks[COUNT_OF(is_device_event)];
static ompt_get_callback_t find_callback, find_callback_in_libomp;
static ompt_data_t *(*find_task_data)(void);

static pthread_mutex_t device_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static Tracing *tracings[MOST_DEVICES];
static atomic_bool is_met[MOST_DEVICES];

ompt_callback_t tool_callback(ompt_callbacks_t event)
{
    ompt_callback_t callback;
    return tool_is_active && find_callback(event, &callback) ? callback : NULL;
}

ompt_data_t *tool_task_data(void)
{
    return tool_is_active ? find_task_data() : NULL;
}

int tool_host_number(void)
{
    return own_tool ? device_count() : INITIAL_DEVICE;
}

uint64_t tool_unique_id(void)
{
    static _Atomic uint64_t last;
    return ++last;
}

Tracing *tool_meet_device(const Device *device)
{
    /* libomp announces a thread, such as a worker of ours, at its first call. */
    if (!own_tool)
        omp_get_max_threads();
    int number = device->number;
    if (is_met[number])
        return tracings[number];
    pthread_mutex_lock(&device_lock);
    if (!tracings[number]) {
        tracings[number] = tracing_create(device);
        ompt_callback_device_initialize_t initialize = TOOL_CALLBACK(device_initialize);
        if (initialize)
            initialize(number, device->target.facts->name, tracings[number], tracing_lookup, NULL);
        is_met[number] = true;
    }
    pthread_mutex_unlock(&device_lock);
    return tracings[number];
}

/* The tool gets all of a device's records before it is told of its end. */
static void finish(void)
{
    static atomic_flag has_begun = ATOMIC_FLAG_INIT;
    if (!tool_is_active || lifetime_is_forked() || atomic_flag_test_and_set(&has_begun))
        return;
    for (int number = 0; number < MOST_DEVICES; number++) {
        if (!is_met[number])
            continue;
        tracing_flush(tracings[number]);
        ompt_callback_device_finalize_t finalize = TOOL_CALLBACK(device_finalize);
        if (finalize)
            finalize(number);
        tracing_stop(tracings[number]);
    }
    tool_is_active = false;
    if (own_tool && own_tool->finalize)
        own_tool->finalize(&own_tool->tool_data);
}

static ompt_set_result_t set_callback(ompt_callbacks_t event, ompt_callback_t callback)
{
    if (event < ompt_callback_thread_begin || event >= COUNT_OF(is_device_event))
        return ompt_set_error;
    if (!is_device_event[event])
        return ompt_set_never;
    own_callbacks[event] = callback;
    return ompt_set_always;
}

static int get_callback(ompt_callbacks_t event, ompt_callback_t *callback)
{
    *callback = event < COUNT_OF(own_callbacks) ? own_callbacks[event] : NULL;
    return *callback != NULL;
}

static ompt_data_t *get_thread_data(void)
{
    static _Thread_local ompt_data_t data;
    return &data;
}

/* libgomp's tasks cannot be told apart, so those of a thread share one word. */
static ompt_data_t *get_task_data(void)
{
    static _Thread_local ompt_data_t data;
    return &data;
}

static int get_num_procs(void)
{
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

static int get_state(ompt_wait_id_t *wait_id)
{
    if (wait_id)
        *wait_id = ompt_wait_id_none;
    return ompt_state_undefined;
}

/* Zero is how each of the inquiries about the host says that there is nothing to tell. */
static int get_nothing(void)
{
    return 0;
}

static int get_place_num(void)
{
    return -1;
}

static ompt_interface_fn_t lookup(const char *name)
{
    static const EntryPoint entries[] = {
        ENTRY_POINT(set_callback, set_callback),
        ENTRY_POINT(get_callback, get_callback),
        ENTRY_POINT(get_thread_data, get_thread_data),
        ENTRY_POINT(get_num_procs, get_num_procs),
        ENTRY_POINT(get_proc_id, sched_getcpu),
        ENTRY_POINT(get_state, get_state),
        ENTRY_POINT(get_target_info, events_get_target_info),
        ENTRY_POINT(get_num_devices, device_count),
        ENTRY_POINT(get_unique_id, tool_unique_id),
        ENTRY_POINT(finalize_tool, finish),
        ENTRY_POINT(get_place_num, get_place_num),
        ENTRY_POINT(get_num_places, get_nothing),
        ENTRY_POINT(get_place_proc_ids, get_nothing),
        ENTRY_POINT(get_partition_place_nums, get_nothing),
        ENTRY_POINT(get_parallel_info, get_nothing),
        ENTRY_POINT(get_task_info, get_nothing),
        ENTRY_POINT(get_task_memory, get_nothing),
        ENTRY_POINT(enumerate_states, get_nothing),
        ENTRY_POINT(enumerate_mutex_impls, get_nothing),
        {NULL},
    };
    return entry_point_named(entries, name);
}

static ompt_start_tool_result_t *ask(__typeof__(ompt_start_tool) *start)
{
    return start ? start(OPENMP_VERSION, "ompicc") : NULL;
}

/* A library that declines stays loaded, as it may have left handlers behind. */
static ompt_start_tool_result_t *ask_libraries(const char *list)
{
    ompt_start_tool_result_t *tool = NULL;
    char *paths = allocate_text("%s", list), *rest = paths;
    for (const char *path; !tool && (path = strtok_r(rest, ":", &rest));) {
        void *library = dlopen(path, RTLD_LAZY);
        void *start = library ? dlsym(library, "ompt_start_tool") : NULL;
        if (!start)
            report_warning(NULL, "a library of OMP_TOOL_LIBRARIES is passed over: %s", dlerror());
        tool = ask((__typeof__(ompt_start_tool) *)start);
    }
    free(paths);
    return tool;
}

static void start_own_tool(void)
{
    own_tool = ask(ompt_start_tool);
    if (!own_tool && settings()->tool_libraries)
        own_tool = ask_libraries(settings()->tool_libraries);
    find_callback = get_callback;
    find_task_data = get_task_data;
    tool_is_active = own_tool && own_tool->initialize &&
                     own_tool->initialize(lookup, tool_host_number(), &own_tool->tool_data);
}

/* libomp keeps these callbacks, but has told the tool that they never come. */
static int get_callback_of_libomp(ompt_callbacks_t event, ompt_callback_t *callback)
{
    return event != ompt_callback_target_map && event != ompt_callback_target_map_emi &&
           event != ompt_callback_device_unload && find_callback_in_libomp(event, callback);
}

/* libomp calls this only if it has a tool. */
static int on_connection(ompt_function_lookup_t libomp_lookup, int host, ompt_data_t *data)
{
    (void)host, (void)data;
    find_callback = get_callback_of_libomp;
    find_callback_in_libomp = (ompt_get_callback_t)libomp_lookup("ompt_get_callback");
    find_task_data = (__typeof__(find_task_data))libomp_lookup("ompt_get_task_data");
    return tool_is_active = find_callback_in_libomp && find_task_data;
}

/* The tool has been finalised by now. */
static void on_disconnection(ompt_data_t *data)
{
    (void)data;
    tool_is_active = false;
}

void tool_start(void)
{
    static ompt_start_tool_result_t connection = {on_connection, on_disconnection, ompt_data_none};
    if (!settings()->allows_tool)
        return;
    if (ompt_libomp_connect)
        ompt_libomp_connect(&connection);
    else if (!kmp_set_defaults)
        start_own_tool();
    /* This runs before the tool's own destructors, and before libomp's. */
    if (tool_is_active)
        atexit(finish);
}
