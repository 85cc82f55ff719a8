#include "observe/observe.h"

#include "base/settings.h"
#include "observe/findings.h"
#include "observe/profile.h"
#include "observe/shadow.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

uint64_t observe_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t observe_start(Queue *queue)
{
    if (!settings()->traces && !settings()->profiles && !queue->device->is_checked)
        return 0;
    queue_wait(queue);
    return observe_clock();
}

static void trace_block(const Queue *queue, const char *event, const Block *block)
{
    if (settings()->traces)
        report_trace(queue->site, "device %d: %s '%s', %s, host %#" PRIxPTR ", device %#" PRIx64,
                     queue->device->number, event, block->text,
                     report_size(block->end - block->begin).text, block->begin, block->address);
}

void observe_mapped(const Queue *queue, const Block *block)
{
    trace_block(queue, "map", block);
    if (queue->device->is_checked)
        shadow_add_block(block);
}

void observe_present(const Queue *queue, const Block *block, const char *text)
{
    if (settings()->traces)
        report_trace(queue->site, "device %d: map '%s', already present in '%s'",
                     queue->device->number, text, block->text);
}

void observe_written(const Queue *queue, const Block *block)
{
    if (settings()->profiles)
        profile_forget_contents(queue->device->number, block->begin, block->end);
}

void observe_unmapped(const Queue *queue, const Block *block)
{
    trace_block(queue, "unmap", block);
    if (queue->device->is_checked)
        shadow_remove(block->address);
}

void observe_attached(const Queue *queue, const Block *holder, uintptr_t slot)
{
    if (queue->device->is_checked)
        shadow_note_attachment(block_translate(holder, slot), (const void *)slot);
}

void observe_absent_result(const Queue *queue, const char *text)
{
    if (queue->device->is_checked)
        findings_warn_of_absent_result(queue->site, text);
}

void observe_receiving(const Queue *queue, const Piece *pieces, size_t count)
{
    for (size_t i = 0; queue->device->is_checked && i < count; i++)
        findings_warn_of_unset_result(queue->site, &pieces[i]);
}

static ProfileEvent event_since(const Queue *queue, ProfileKind kind, uint64_t start)
{
    return (ProfileEvent){.kind = kind,
                          .site = queue->site,
                          .device = queue->device->number,
                          .start = start,
                          .duration = observe_clock() - start};
}

void observe_copies(Queue *queue, Direction direction, const Piece *pieces, size_t count,
                    uint64_t start)
{
    if (!start || !count)
        return;
    queue_wait(queue);
    ProfileEvent event =
        event_since(queue, direction == TO_DEVICE ? PROFILE_SEND : PROFILE_RECEIVE, start);
    for (const Piece *piece = pieces; piece < pieces + count; piece++) {
        event.bytes += piece->size;
        if (queue->device->is_checked)
            shadow_note_copy(piece->address, piece->host, piece->size);
        if (settings()->traces)
            report_trace(queue->site, "device %d: copy '%s' to the %s, %s", event.device,
                         piece->text, direction == TO_DEVICE ? "device" : "host",
                         report_size(piece->size).text);
        if (settings()->profiles)
            profile_note_contents(&event, piece->host, piece->size, piece->text);
    }
    if (settings()->profiles)
        profile_add(&event);
}

void observe_copy_within(const Queue *queue, size_t size)
{
    if (settings()->traces)
        report_trace(queue->site, "device %d: copy within the device, %s", queue->device->number,
                     report_size(size).text);
}

void observe_fill(const Queue *queue, OmpiccAddress to, size_t size)
{
    if (queue->device->is_checked)
        shadow_note_copy(to, NULL, size);
    if (settings()->traces)
        report_trace(queue->site, "device %d: fill %s", queue->device->number,
                     report_size(size).text);
}

void observe_build(const Queue *queue, const char *kernel, const char *origin, uint64_t start)
{
    ProfileEvent event = event_since(queue, PROFILE_BUILD, start);
    if (settings()->traces)
        report_trace(queue->site, "device %d: load %s from %s, %.1f ms", event.device, kernel,
                     origin, (double)event.duration / 1e6);
    if (settings()->profiles)
        profile_add(&event);
}

/* "distinct narrow", or "plain". The text is the caller's to free. */
static char *variant_name(const struct ompicc_traits *traits, unsigned facts)
{
    static const char *const names[] = {
        "distinct",       "narrow",       "aligned",    "one-thread", "whole-subgroups",
        "subgroup-teams", "thread-teams", "full-group", "one-pass",   "checked"};
    static const char *const schedules[] = {"",          "tiled",      "spread", "scan",
                                            "reserving", "privatised", "blocked"};
    char *text =
        allocate_text("%s", traits->schedule || facts ? schedules[traits->schedule] : "plain");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *before = text;
        text = allocate_text("%s%s%s", before, *before && facts >> i & 1 ? " " : "",
                             facts >> i & 1 ? names[i] : "");
        free(before);
    }
    char *once = text;
    text =
        allocate_text("%s%s", once, traits->flags & OMPICC_LAUNCHES_TWICE ? " two-launches" : "");
    free(once);
    return text;
}

void observe_launch(Queue *queue, const char *kernel, const struct ompicc_traits *traits,
                    unsigned facts, const OmpiccModuleLaunch *launch, uint64_t start)
{
    if (!start)
        return;
    queue_wait(queue);
    ProfileEvent event = event_since(queue, PROFILE_KERNEL, start);
    if (settings()->traces) {
        const uint32_t *groups = launch->group_count, *threads = launch->group_size;
        char *name = variant_name(traits, facts);
        report_trace(queue->site,
                     "device %d: launch %s (%s), %ux%ux%u groups of %ux%ux%u threads, %.3f ms",
                     event.device, kernel, name, groups[0], groups[1], groups[2], threads[0],
                     threads[1], threads[2], (double)event.duration / 1e6);
        free(name);
    }
    if (settings()->profiles)
        profile_add(&event);
}
