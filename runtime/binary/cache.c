/* An entry is one file, named after its key. It is written under another name and renamed, so
 * processes need no lock, even on a network file system, and it carries its key and a checksum.
 * Since entries are code, the folder is used only if it is the user's and closed to others. */
#include "binary/cache.h"

#include "base/report.h"
#include "base/settings.h"
#include "base/support.h"
#include "ompicc/format.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct {
    CacheKey key;
    uint64_t checksum;
} EntryHeader;

static char *folder; /* NULL if there is no cache */

CacheKey cache_key(const char *kind)
{
    CacheKey key = {0};
    cache_key_add_text(&key, OMPICC_VERSION);
    cache_key_add_text(&key, kind);
    return key;
}

void cache_key_add(CacheKey *key, const void *bytes, size_t size)
{
    XXH128_hash_t both[] = {{key->low, key->high}, XXH3_128bits(bytes, size)};
    XXH128_hash_t hash = XXH3_128bits(both, sizeof both);
    *key = (CacheKey){hash.low64, hash.high64};
}

void cache_key_add_text(CacheKey *key, const char *text)
{
    cache_key_add(key, text, strlen(text));
}

static char *folder_path(void)
{
    static const struct {
        const char *variable, *below;
    } places[] = {
        {"OMPICC_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/ompicc"}, {"HOME", "/.cache/ompicc"}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *root = secure_getenv(places[i].variable);
        if (root && *root)
            return allocate_text("%s%s/kernels-%d-%u", root, places[i].below, OMPICC_FORMAT,
                                 (unsigned)geteuid());
    }
    return NULL;
}

static bool make_folders(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    return mkdir(path, 0700) == 0;
}

/* The cache never stops a program, so only a trace tells why it does not work. */
static void trace_failure(const char *path, const char *why)
{
    if (settings()->traces)
        report_trace(NULL, "the kernel cache cannot use %s: %s", path, why);
}

/* NULL if the folder may be used. */
static const char *fault_of_folder(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return strerror(errno);
    if (status.st_uid != geteuid())
        return "it belongs to another user";
    return status.st_mode & (S_IWGRP | S_IWOTH) ? "others may write to it" : NULL;
}

static void find_folder(void)
{
    char *path = settings()->cache_size ? folder_path() : NULL;
    if (!path)
        return;
    const char *fault = access(path, F_OK) != 0 && !make_folders(path) && errno != EEXIST
                            ? strerror(errno)
                            : fault_of_folder(path);
    if (fault)
        trace_failure(path, fault);
    else
        folder = realpath(path, NULL);
    free(path);
}

static char *entry_path(CacheKey key)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_folder);
    return folder ? allocate_text("%s/%016" PRIx64 "%016" PRIx64, folder, key.high, key.low) : NULL;
}

static bool read_entry(FILE *file, CacheKey key, OmpiccBinary *contents)
{
    struct stat status;
    EntryHeader header;
    if (fstat(fileno(file), &status) != 0 || (size_t)status.st_size <= sizeof header ||
        (size_t)status.st_size > settings()->cache_size ||
        fread(&header, sizeof header, 1, file) != 1 || memcmp(&header.key, &key, sizeof key) != 0)
        return false;
    size_t size = (size_t)status.st_size - sizeof header;
    void *bytes = allocate_zeroed(size);
    if (fread(bytes, size, 1, file) != 1 || XXH3_64bits(bytes, size) != header.checksum) {
        free(bytes);
        return false;
    }
    *contents = (OmpiccBinary){bytes, size};
    return true;
}

bool cache_load(CacheKey key, OmpiccBinary *contents)
{
    char *path = entry_path(key);
    /* A pipe in an entry's place must not make the program wait. */
    int descriptor = path ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "rb");
    free(path);
    if (!file)
        return false;
    bool is_sound = read_entry(file, key, contents);
    fclose(file);
    return is_sound;
}

typedef struct {
    char *name;
    size_t size;
    uint64_t last_use;
} Entry;

static int by_last_use(const void *a, const void *b)
{
    return compare_numbers(((const Entry *)a)->last_use, ((const Entry *)b)->last_use);
}

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

/* A file from a host whose clock was far ahead must not outlast all that come after it. */
static uint64_t last_use_of(const struct stat *status)
{
    enum { SECONDS_OF_SKEW = 3600 };
    uint64_t last = greater(nanoseconds(status->st_atim), nanoseconds(status->st_mtim));
    return last > nanoseconds((struct timespec){.tv_sec = time(NULL) + SECONDS_OF_SKEW}) ? 0 : last;
}

/* Removes the files that were used longest ago, among them those of writers that were killed. */
static void shrink_to(size_t limit)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    LIST(Entry) entries = {0};
    size_t total = 0;
    for (const struct dirent *file; (file = readdir(listing));) {
        struct stat status;
        if (fstatat(dirfd(listing), file->d_name, &status, 0) != 0 || !S_ISREG(status.st_mode))
            continue;
        LIST_ADD(entries, (Entry){allocate_text("%s", file->d_name), (size_t)status.st_size,
                                  last_use_of(&status)});
        total += (size_t)status.st_size;
    }
    if (entries.items && total > limit)
        qsort(entries.items, entries.count, sizeof(Entry), by_last_use);
    FOR_EACH (entry, entries) {
        if (total > limit && unlinkat(dirfd(listing), entry->name, 0) == 0)
            total -= entry->size;
        free(entry->name);
    }
    free(entries.items);
    closedir(listing);
}

/* Listing the folder is slow, so each listing makes room for an eighth of the bound. */
static void make_room(size_t size)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static size_t room;
    size_t bound = settings()->cache_size;
    pthread_mutex_lock(&lock);
    if (room < size) {
        room = greater(bound / 8, size);
        shrink_to(bound - room);
    }
    room -= size;
    pthread_mutex_unlock(&lock);
}

/* Writing past `ulimit -f` would end the process. */
static bool may_write(size_t size)
{
    struct rlimit limit;
    return size <= settings()->cache_size && getrlimit(RLIMIT_FSIZE, &limit) == 0 &&
           size <= limit.rlim_cur;
}

static bool write_entry(int descriptor, const EntryHeader *header, const OmpiccBinary *contents)
{
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!file)
        return false;
    bool is_whole = fwrite(header, sizeof *header, 1, file) == 1 &&
                    fwrite(contents->bytes, contents->size, 1, file) == 1;
    /* A network file system may not report a full disk or quota before this. */
    return fclose(file) == 0 && is_whole;
}

void cache_store(CacheKey key, const OmpiccBinary *contents)
{
    EntryHeader header = {key, XXH3_64bits(contents->bytes, contents->size)};
    char *path = may_write(sizeof header + contents->size) ? entry_path(key) : NULL;
    if (!path)
        return;
    make_room(sizeof header + contents->size);
    char *draft = allocate_text("%s.XXXXXX", path);
    int descriptor = mkostemp(draft, O_CLOEXEC);
    if (!write_entry(descriptor, &header, contents) || rename(draft, path) != 0) {
        trace_failure(folder, strerror(errno));
        if (descriptor >= 0)
            unlink(draft);
    }
    free(draft);
    free(path);
}
