#include "device/pinning.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Other threads may unmap memory between the listing and the pinning. */
enum { MOST_TRIES = 16 };

/* A line of /proc/self/maps. */
typedef struct {
    uintptr_t begin, end;
    bool is_writable, is_private, is_anonymous, is_wanted;
} Area;
typedef LIST(Area) Areas;

static size_t page_size(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

static size_t host_memory(void)
{
    return (size_t)sysconf(_SC_PHYS_PAGES) * page_size();
}

/* The vendor's libraries are large, and hold nothing of the program's. */
static bool is_programs(const char *name)
{
    return !strstr(name, "/libcuda.") && !strstr(name, "/libnv") && !strstr(name, "/dev/nvidia") &&
           strncmp(name, "[v", 2) != 0;
}

/* An area that is larger than the machine's memory only reserves addresses. */
static void list_areas(Areas *areas)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    if (!maps)
        report_fatal(NULL, "unified_shared_memory needs /proc/self/maps: %s", strerror(errno));
    size_t capacity = 0, largest = host_memory();
    char *line = NULL;
    areas->count = 0;
    while (getline(&line, &capacity, maps) > 0) {
        char *rest;
        Area area = {.begin = strtoul(line, &rest, 16)};
        area.end = strtoul(rest + 1, &rest, 16);
        const char *rights = rest + 1, *name = rest + strcspn(rest, "/[");
        area.is_writable = rights[1] == 'w';
        area.is_private = rights[3] == 'p';
        area.is_anonymous = *name != '/';
        if (rights[0] == 'r' && is_programs(name) && area.end - area.begin <= largest)
            LIST_ADD(*areas, area);
    }
    free(line);
    fclose(maps);
}

static Area *area_holding(const Areas *areas, uintptr_t address)
{
    FOR_EACH (area, *areas)
        if (area->begin <= address && address <= area->end)
            return address == area->end && area + 1 < areas->items + areas->count &&
                           area[1].begin == address
                       ? area + 1
                       : area;
    return NULL;
}

static bool may_share_object(const Area *lower, const Area *upper)
{
    return lower->end == upper->begin && lower->is_writable == upper->is_writable;
}

/* An object may lie in several areas, as a zeroed global does or one that `madvise` has split.
 * Returns false if the address is in none, as when a program shifts a pointer off its array. */
static bool want_object(Areas *areas, uintptr_t address)
{
    Area *first = area_holding(areas, address), *last = first;
    if (!first)
        return false;
    while (first > areas->items && may_share_object(first - 1, first))
        first--;
    while (last + 1 < areas->items + areas->count && may_share_object(last, last + 1))
        last++;
    for (; first <= last; first++)
        first->is_wanted = true;
    return true;
}

static void choose_areas(const Queue *queue, Areas *areas, const Addresses *reached)
{
    bool wants_all = !reached;
    for (size_t i = 0; !wants_all && i < reached->count; i++)
        wants_all = !want_object(areas, reached->items[i]);
    size_t total = 0;
    FOR_EACH (area, *areas) {
        area->is_wanted |= wants_all;
        total += area->is_wanted ? area->end - area->begin : 0;
    }
    if (total > host_memory())
        report_fatal(queue->site,
                     "this target region may reach %s of the host's memory, which device %d needs "
                     "pinned, and the host has %s",
                     report_size(total).text, queue->device->number,
                     report_size(host_memory()).text);
}

/* A range that someone else has pinned in part is halved, until each piece is theirs or ours. */
static OmpiccStatus pin_range(Queue *queue, Area area, Addresses *pins)
{
    size_t size = area.end - area.begin;
    OmpiccPinning outcome;
    OmpiccStatus status = queue->module->pin(queue->device->target.facts->handle,
                                             (void *)area.begin, size, area.is_writable, &outcome);
    if (status != OMPICC_OK || outcome == OMPICC_WAS_PINNED)
        return status;
    if (outcome == OMPICC_PINNED) {
        LIST_ADD(*pins, area.begin);
        return OMPICC_OK;
    }
    if (size == page_size())
        return OMPICC_OK;
    Area upper = area;
    upper.begin = area.end = area.begin + round_up(size / 2, page_size());
    status = pin_range(queue, area, pins);
    return status == OMPICC_OK ? pin_range(queue, upper, pins) : status;
}

/* Some files cannot be pinned, and most are not the kernel's business. One that is shows as the
 * kernel's fault. */
static OmpiccStatus pin_each(Queue *queue, const Area *first, const Area *last, Addresses *pins)
{
    for (const Area *area = first; area <= last; area++) {
        OmpiccStatus status = pin_range(queue, *area, pins);
        if (status != OMPICC_OK && area->is_anonymous && area->is_writable)
            return status;
    }
    return OMPICC_OK;
}

/* Each call takes a lock that all processes share, so neighbours are tried together first. */
static OmpiccStatus pin_areas(Queue *queue, const Areas *areas, Addresses *pins)
{
    OmpiccStatus status = OMPICC_OK;
    const Area *end = areas->items + areas->count;
    for (const Area *first = areas->items, *last; first < end && !status; first = last + 1) {
        last = first;
        if (!first->is_wanted)
            continue;
        while (last + 1 < end && last->is_private && last[1].is_private &&
               may_share_object(last, last + 1))
            last++;
        if (pin_range(queue, (Area){first->begin, last->end, .is_writable = first->is_writable},
                      pins))
            status = pin_each(queue, first, last, pins);
    }
    return status;
}

void pinning_begin(Queue *queue, const Addresses *reached, Addresses *pins)
{
    if (reached && !reached->count)
        return;
    Areas areas = {0};
    for (int tries = 1;; tries++) {
        list_areas(&areas);
        choose_areas(queue, &areas, reached);
        OmpiccStatus status = pin_areas(queue, &areas, pins);
        if (status == OMPICC_OK)
            break;
        if (tries == MOST_TRIES)
            queue_check(queue, status, "pin the host's memory");
        pinning_end(queue, pins);
    }
    free(areas.items);
}

void pinning_end(Queue *queue, Addresses *pins)
{
    FOR_EACH (pin, *pins)
        queue_check(queue, queue->module->unpin(queue->device->target.facts->handle, (void *)*pin),
                    "unpin the host's memory");
    pins->count = 0;
}

bool pinning_is_writable(uintptr_t address)
{
    Areas areas = {0};
    list_areas(&areas);
    const Area *area = area_holding(&areas, address);
    bool is_writable = area && area->is_writable;
    free(areas.items);
    return is_writable;
}
