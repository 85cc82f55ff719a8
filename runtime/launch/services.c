#include "launch/services.h"

#include "base/settings.h"
#include "device/icv.h"
#include "mapping/globals.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void provide_output(Queue *queue, struct ompicc_state *state)
{
    state->output_size = settings()->output_size;
    state->output = queue_allocate(queue, state->output_size, "OMPICC_OUTPUT_SIZE");
    queue_zero(queue, state->output, sizeof(OutputHeader));
}

OmpiccAddress services_prepare(Queue *queue, Services *services, unsigned trait_flags)
{
    services->trait_flags = trait_flags;
    queue->uses_heap = trait_flags & OMPICC_USES_HEAP;
    if (!(trait_flags & (OMPICC_USES_STATE | OMPICC_USES_OUTPUT | OMPICC_USES_HEAP)))
        return 0;
    struct ompicc_state state = services->state;
    bool is_new = !services->address;
    if (is_new) {
        services->address = queue_allocate(queue, sizeof state, "the device's state");
        state.device_number = queue->device->number;
        state.heap_size = settings()->heap_size;
        state.malloc_may_fail = settings()->heap_full != HEAP_FULL_STOP;
    }
    /* Counting starts every module. */
    if (trait_flags & OMPICC_COUNTS_DEVICES)
        state.device_count = device_count();
    state.most_teams = icv_team_count();
    state.teams_thread_limit = icv_teams_thread_limit();
    if (trait_flags & OMPICC_USES_OUTPUT && !state.output)
        provide_output(queue, &state);
    if (trait_flags & OMPICC_USES_HEAP)
        state.heap = heap_begin_use(queue, &services->heap_use);
    services->is_serving = queue->device->calls_host;
    if (services->is_serving)
        state.channel = reverse_start(queue, &services->server);
    IndirectTable indirect = globals_indirect_table(queue->device);
    state.indirect = indirect.address;
    state.indirect_count = indirect.count;
    if (is_new || memcmp(&state, &services->state, sizeof state) != 0) {
        queue_send(queue, services->address, &state, sizeof state);
        services->state = state;
    }
    return services->address;
}

void services_request_results(Queue *queue, Services *services)
{
    if (services->trait_flags & OMPICC_USES_HEAP)
        heap_request_header(queue, &services->heap_use);
    if (services->trait_flags & OMPICC_USES_OUTPUT)
        queue_receive(queue, &services->header, services->state.output, sizeof services->header);
}

static void explain_stop(const Queue *queue, OutputStopKind kind, const OutputStop *stop,
                         const Site *place)
{
    int device = queue->device->number, width = (int)sizeof stop->text;
    switch (kind) {
    case OUTPUT_RUNNING:
    case OUTPUT_EXIT:
    case OUTPUT_ABORT:
        report_error(place, "abort was called on device %d", device);
        return;
    case OUTPUT_ASSERTION:
        report_error(place, "assertion '%.*s' failed on device %d", width, stop->text, device);
        return;
    case OUTPUT_STACK_EXHAUSTED:
        report_error(place, "a thread on device %d ran out of stack; raise OMPICC_STACK_SIZE (%zu)",
                     device, settings()->stack_size);
        return;
    case OUTPUT_HEAP_EXHAUSTED:
        report_error(place, "device %d ran out of heap; raise OMPICC_HEAP_SIZE (%zu)", device,
                     settings()->heap_size);
        return;
    case OUTPUT_ERROR:
        break;
    }
    report_error(place, "%.*s", width, stop->text);
}

static _Noreturn void stop_program(Queue *queue, OutputStopKind kind, OutputStop stop)
{
    stop.file[sizeof stop.file - 1] = '\0';
    Site place = {.file = stop.file, .line = (unsigned)stop.line};
    const Site *region = queue->site;
    if (kind == OUTPUT_EXIT) {
        /* This is an orderly end, and the program's exit handlers may use the device. */
        if (stop.value != 0)
            report_note(*stop.file ? &place : region, "exit(%d) was called on device %d",
                        (int)stop.value, queue->device->number);
        queue_end(queue);
        exit((int)stop.value);
    }
    explain_stop(queue, kind, &stop, *stop.file ? &place : region);
    if (*stop.file)
        report_note(region, "in this target region");
    if (kind == OUTPUT_ABORT || kind == OUTPUT_ASSERTION)
        abort();
    report_stop();
}

/* The same request may well succeed on the host, so its failure is not left unexplained. */
static void warn_of_full_heap(const Queue *queue)
{
    static atomic_flag has_warned = ATOMIC_FLAG_INIT;
    if (settings()->heap_full == HEAP_FULL_WARN && !atomic_flag_test_and_set(&has_warned))
        report_warning(queue->site,
                       "'malloc' returned null on device %d; OMPICC_HEAP_SIZE (%zu) sets the size "
                       "of its heap",
                       queue->device->number, settings()->heap_size);
}

static void explain_lost_output(const Queue *queue, const OutputHeader *header, size_t extent)
{
    size_t needed = extent + header->dropped_words * sizeof(uint64_t);
    report_error(queue->site,
                 "this target region printed more than OMPICC_OUTPUT_SIZE (%zu) holds; raise that "
                 "to %zuM, or print from several regions",
                 settings()->output_size, (size_t)(needed / MEGABYTE + 1));
}

static void deliver_output(Queue *queue, Services *services)
{
    OutputHeader header = services->header;
    size_t extent = output_extent(&header, services->state.output_size);
    if (!extent)
        return;
    void *buffer = allocate_zeroed(greater(extent, sizeof header + sizeof(OutputStop)));
    queue_receive(queue, buffer, services->state.output, extent);
    queue_zero(queue, services->state.output, sizeof header);
    queue_wait(queue);
    output_print(buffer, extent);
    OutputStop stop = *output_stop(buffer);
    free(buffer);
    if (header.has_refused)
        warn_of_full_heap(queue);
    if (header.has_dropped)
        explain_lost_output(queue, &header, extent);
    /* The thread's own reason for stopping is told too, but cannot end the program in success. */
    if (header.stop && !(header.has_dropped && header.stop == OUTPUT_EXIT))
        stop_program(queue, (OutputStopKind)header.stop, stop);
    if (header.has_dropped)
        report_stop();
}

void services_finish(Queue *queue, Services *services)
{
    if (services->is_serving)
        reverse_stop(services->server);
    services->is_serving = false;
    if (services->trait_flags & OMPICC_USES_HEAP)
        heap_end_use(queue, &services->heap_use);
    if (services->trait_flags & OMPICC_USES_OUTPUT)
        deliver_output(queue, services);
}
