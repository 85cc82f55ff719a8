/* A record is complete when it is added, since the work has been waited for. So a device has one
 * buffer at a time, the thread that fills it hands it back, and a cursor is a record's address. The
 * device's clock is the host's, in nanoseconds. */
#include "observe/tracing.h"

#include "observe/observe.h"

#include <string.h>
#include <unistd.h>

WEAK double omp_get_wtime(void);

#define TYPE_BIT(type) ((uint64_t)1 << (type))
#define PLAIN_TYPES                                                                                \
    (TYPE_BIT(ompt_callback_target) | TYPE_BIT(ompt_callback_target_data_op) |                     \
     TYPE_BIT(ompt_callback_target_submit))
#define EMI_TYPES                                                                                  \
    (TYPE_BIT(ompt_callback_target_emi) | TYPE_BIT(ompt_callback_target_data_op_emi) |             \
     TYPE_BIT(ompt_callback_target_submit_emi))

struct Tracing {
    const Device *device;
    /* It is held while the tool has a buffer back, so that a flush returns only after that. It is
     * recursive, as the tool may then flush or stop. */
    pthread_mutex_t lock;
    uint64_t types;
    bool is_started, is_paused;
    ompt_callback_buffer_request_t request;
    ompt_callback_buffer_complete_t complete;
    ompt_record_ompt_t *buffer;
    size_t count, capacity;
};

Tracing *tracing_create(const Device *device)
{
    Tracing *tracing = allocate_zeroed(sizeof *tracing);
    *tracing = (Tracing){.device = device, .lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP};
    return tracing;
}

static void return_buffer(Tracing *tracing)
{
    ompt_record_ompt_t *buffer = tracing->buffer;
    tracing->buffer = NULL;
    if (buffer)
        tracing->complete(tracing->device->number, buffer, tracing->count * sizeof *buffer,
                          (uintptr_t)buffer, true);
}

static void request_buffer(Tracing *tracing)
{
    ompt_buffer_t *buffer = NULL;
    size_t bytes = 0;
    tracing->request(tracing->device->number, &buffer, &bytes);
    tracing->buffer = bytes ? buffer : NULL;
    tracing->capacity = bytes / sizeof *tracing->buffer;
    tracing->count = 0;
}

/* The record is lost if the tool gives no room for it. */
static void append(Tracing *tracing, const ompt_record_ompt_t *record)
{
    if (!tracing->buffer)
        request_buffer(tracing);
    if (tracing->buffer && tracing->capacity)
        memcpy(&tracing->buffer[tracing->count++], record, sizeof *record);
    if (tracing->count == tracing->capacity)
        return_buffer(tracing);
}

void tracing_add(Tracing *tracing, ompt_record_ompt_t record, ompt_callbacks_t emi_type)
{
    pthread_mutex_lock(&tracing->lock);
    if (!(tracing->types & TYPE_BIT(record.type)))
        record.type = emi_type;
    if (tracing->is_started && !tracing->is_paused && tracing->types & TYPE_BIT(record.type)) {
        record.thread_id = (ompt_id_t)gettid();
        append(tracing, &record);
    }
    pthread_mutex_unlock(&tracing->lock);
}

/* Type 0 stands for all. */
static ompt_set_result_t set_trace_ompt(ompt_device_t *device, unsigned enable, unsigned type)
{
    Tracing *tracing = device;
    if (!tracing || type > ompt_callback_error)
        return ompt_set_error;
    uint64_t types = (PLAIN_TYPES | EMI_TYPES) & (type ? TYPE_BIT(type) : UINT64_MAX);
    pthread_mutex_lock(&tracing->lock);
    tracing->types = enable ? tracing->types | types : tracing->types & ~types;
    pthread_mutex_unlock(&tracing->lock);
    return types ? ompt_set_always : ompt_set_never;
}

static int start_trace(ompt_device_t *device, ompt_callback_buffer_request_t request,
                       ompt_callback_buffer_complete_t complete)
{
    Tracing *tracing = device;
    if (!tracing || !request || !complete)
        return false;
    pthread_mutex_lock(&tracing->lock);
    return_buffer(tracing);
    tracing->request = request;
    tracing->complete = complete;
    tracing->is_started = true;
    tracing->is_paused = false;
    pthread_mutex_unlock(&tracing->lock);
    return true;
}

static int pause_trace(ompt_device_t *device, int begins_pause)
{
    Tracing *tracing = device;
    if (!tracing)
        return false;
    pthread_mutex_lock(&tracing->lock);
    tracing->is_paused = begins_pause;
    pthread_mutex_unlock(&tracing->lock);
    return true;
}

static int flush(Tracing *tracing, bool stops)
{
    if (!tracing)
        return false;
    pthread_mutex_lock(&tracing->lock);
    if (stops)
        tracing->is_started = false;
    return_buffer(tracing);
    pthread_mutex_unlock(&tracing->lock);
    return true;
}

int tracing_flush(ompt_device_t *device)
{
    return flush(device, false);
}

int tracing_stop(ompt_device_t *device)
{
    return flush(device, true);
}

static int advance_buffer_cursor(ompt_device_t *device, ompt_buffer_t *buffer, size_t size,
                                 ompt_buffer_cursor_t current, ompt_buffer_cursor_t *next)
{
    (void)device;
    *next = current + sizeof(ompt_record_ompt_t);
    return *next + sizeof(ompt_record_ompt_t) <= (uintptr_t)buffer + size;
}

static ompt_record_t get_record_type(ompt_buffer_t *buffer, ompt_buffer_cursor_t current)
{
    return buffer && current ? ompt_record_ompt : ompt_record_invalid;
}

static ompt_record_ompt_t *get_record_ompt(ompt_buffer_t *buffer, ompt_buffer_cursor_t current)
{
    return buffer ? (ompt_record_ompt_t *)current : NULL;
}

static int get_device_num_procs(ompt_device_t *device)
{
    return (int)((const Tracing *)device)->device->target.facts->compute_units;
}

static ompt_device_time_t get_device_time(ompt_device_t *device)
{
    (void)device;
    return observe_clock();
}

/* To the clock of omp_get_wtime, whose start differs between the host's libraries. */
static double translate_time(ompt_device_t *device, ompt_device_time_t time)
{
    (void)device;
    if (!omp_get_wtime)
        return (double)time / 1e9;
    return omp_get_wtime() - (double)(int64_t)(observe_clock() - time) / 1e9;
}

ompt_interface_fn_t entry_point_named(const EntryPoint *entries, const char *name)
{
    while (entries->name && strcmp(entries->name, name) != 0)
        entries++;
    return entries->function;
}

ompt_interface_fn_t tracing_lookup(const char *name)
{
    static const EntryPoint entries[] = {
        ENTRY_POINT(get_device_num_procs, get_device_num_procs),
        ENTRY_POINT(get_device_time, get_device_time),
        ENTRY_POINT(translate_time, translate_time),
        ENTRY_POINT(set_trace_ompt, set_trace_ompt),
        ENTRY_POINT(start_trace, start_trace),
        ENTRY_POINT(pause_trace, pause_trace),
        ENTRY_POINT(flush_trace, tracing_flush),
        ENTRY_POINT(stop_trace, tracing_stop),
        ENTRY_POINT(advance_buffer_cursor, advance_buffer_cursor),
        ENTRY_POINT(get_record_type, get_record_type),
        ENTRY_POINT(get_record_ompt, get_record_ompt),
        {NULL},
    };
    return entry_point_named(entries, name);
}
