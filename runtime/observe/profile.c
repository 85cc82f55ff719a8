#include "observe/profile.h"

#include "base/settings.h"
#include "base/support.h"
#include "base/tree.h"
#include "device/lifetime.h"
#include "observe/timeline.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Smaller or rarer repeats are not worth a hint. */
#define LEAST_WATCHED_SIZE KILOBYTE
enum { LEAST_REPEATS = 2 };

typedef struct {
    char *text;
    uint64_t count, bytes;
} Repeats;

/* One construct. Its strings are copies, since a library may be closed before the end. */
typedef struct {
    TreeNode node; /* keyed by a hash of the place */
    char *place;
    struct {
        uint64_t count, duration, bytes;
    } totals[PROFILE_KIND_COUNT];
    LIST(Repeats) repeats;
} Row;

/* What host storage held when it was last copied, either way. */
typedef struct {
    TreeNode node; /* keyed by `key_of` */
    uint64_t hash;
} Contents;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Tree rows_by_place, contents;
static LIST(Row *) rows;

static void *find_exactly(const Tree *tree, uint64_t key)
{
    TreeNode *node = tree_floor(tree, key);
    return node && node->key == key ? node : NULL;
}

static Row *row_of(const Site *site)
{
    uint64_t key = site ? XXH3_64bits_withSeed(site->file, strlen(site->file), site->line) : 0;
    Row *row = find_exactly(&rows_by_place, key);
    if (row)
        return row;
    row = allocate_zeroed(sizeof *row);
    row->node.key = key;
    row->place =
        site ? allocate_text("%s:%u", site->file, site->line) : allocate_text("omp_target_memcpy");
    tree_insert(&rows_by_place, &row->node);
    LIST_ADD(rows, row);
    return row;
}

void profile_add(const ProfileEvent *event)
{
    pthread_mutex_lock(&lock);
    Row *row = row_of(event->site);
    row->totals[event->kind].count++;
    row->totals[event->kind].duration += event->duration;
    row->totals[event->kind].bytes += event->bytes;
    if (settings()->timeline)
        timeline_add(event, row->place);
    pthread_mutex_unlock(&lock);
}

static void count_repeat(Row *row, const char *text, size_t size)
{
    size_t i = 0;
    while (i < row->repeats.count && strcmp(row->repeats.items[i].text, text) != 0)
        i++;
    if (i == row->repeats.count)
        LIST_ADD(row->repeats, (Repeats){.text = allocate_text("%s", text)});
    row->repeats.items[i].count++;
    row->repeats.items[i].bytes += size;
}

static uint64_t key_of(int device, uintptr_t host)
{
    enum { ADDRESS_BITS = 57 };
    return (uint64_t)device << ADDRESS_BITS ^ host;
}

void profile_forget_contents(int device, uintptr_t begin, uintptr_t end)
{
    pthread_mutex_lock(&lock);
    for (Contents *last = tree_ceiling(&contents, key_of(device, begin));
         last && last->node.key < key_of(device, end);
         last = tree_ceiling(&contents, last->node.key + 1))
        last->hash = 0;
    pthread_mutex_unlock(&lock);
}

void profile_note_contents(const ProfileEvent *event, const void *host, size_t size,
                           const char *text)
{
    if (size < LEAST_WATCHED_SIZE || settings()->timeline)
        return;
    uint64_t key = key_of(event->device, (uintptr_t)host);
    uint64_t hash = XXH3_64bits(host, size);
    pthread_mutex_lock(&lock);
    Contents *last = find_exactly(&contents, key);
    if (!last) {
        last = allocate_zeroed(sizeof *last);
        last->node.key = key;
        tree_insert(&contents, &last->node);
    } else if (last->hash == hash) {
        count_repeat(row_of(event->site), text, size);
    }
    last->hash = hash;
    pthread_mutex_unlock(&lock);
}

static uint64_t total_duration(const Row *row)
{
    uint64_t total = 0;
    for (int kind = 0; kind < PROFILE_KIND_COUNT; kind++)
        total += row->totals[kind].duration;
    return total;
}

static int slowest_first(const void *a, const void *b)
{
    return compare_numbers(total_duration(*(Row *const *)b), total_duration(*(Row *const *)a));
}

static double milliseconds(const Row *row, ProfileKind kind)
{
    return (double)row->totals[kind].duration / 1e6;
}

static void write_table(FILE *table)
{
    int width = (int)strlen("construct");
    FOR_EACH (row, rows)
        width = (int)greater((uint64_t)width, strlen((*row)->place));
    if (settings_rank() >= 0)
        fprintf(table, "ompicc: profile of rank %d\n", settings_rank());
    else
        fprintf(table, "ompicc: profile\n");
    fprintf(table, "%-*s %9s %10s %11s %9s %11s %9s %9s\n", width, "construct", "launches",
            "kernel ms", "to device", "ms", "to host", "ms", "build ms");
    FOR_EACH (each, rows) {
        const Row *row = *each;
        fprintf(table, "%-*s %9lu %10.3f %11s %9.3f %11s %9.3f %9.1f\n", width, row->place,
                row->totals[PROFILE_KERNEL].count, milliseconds(row, PROFILE_KERNEL),
                report_size(row->totals[PROFILE_SEND].bytes).text, milliseconds(row, PROFILE_SEND),
                report_size(row->totals[PROFILE_RECEIVE].bytes).text,
                milliseconds(row, PROFILE_RECEIVE), milliseconds(row, PROFILE_BUILD));
    }
}

static void write_hints(FILE *table)
{
    FOR_EACH (row, rows)
        FOR_EACH (repeats, (*row)->repeats)
            if (repeats->count >= LEAST_REPEATS)
                fprintf(table,
                        "%s: hint: '%s' was copied %lu times (%s) unchanged since its last copy; "
                        "keep it on the device with 'target data'\n",
                        (*row)->place, repeats->text, repeats->count,
                        report_size(repeats->bytes).text);
}

/* In one write, so that the tables of MPI ranks do not mix. */
static void print_table(void)
{
    char *text = NULL;
    size_t size;
    FILE *table = open_memstream(&text, &size);
    if (!table)
        return;
    if (rows.count)
        qsort(rows.items, rows.count, sizeof(Row *), slowest_first);
    write_table(table);
    write_hints(table);
    if (fclose(table) == 0) {
        fflush(stdout);
        fputs(text, stderr);
    }
    free(text);
}

/* A process that has no device, such as the compiler or a forked child, has nothing to tell. */
__attribute__((destructor)) static void finish(void)
{
    if (!device_count_so_far() || !settings()->profiles || lifetime_is_forked())
        return;
    pthread_mutex_lock(&lock);
    if (settings()->timeline)
        timeline_open();
    else
        print_table();
    pthread_mutex_unlock(&lock);
}
