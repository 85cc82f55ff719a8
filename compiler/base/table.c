#include "base/table.h"

#include "base/arena.h"

#define uthash_malloc(size) arena_alloc(size)
#define uthash_free(bytes, size) ((void)0)
#include <uthash.h>

struct TableEntry {
    const void *key;
    const void *value;
    UT_hash_handle hh;
};

const char *intern_span(const char *start, size_t length)
{
    static struct TableEntry *names;
    struct TableEntry *entry;
    HASH_FIND(hh, names, start, length, entry);
    if (!entry) {
        entry = NEW(struct TableEntry, .key = arena_string(start, length));
        HASH_ADD_KEYPTR(hh, names, entry->key, length, entry);
    }
    return entry->key;
}

const char *intern(const char *text)
{
    return intern_span(text, strlen(text));
}

static struct TableEntry *find(const Table *table, const void *key)
{
    struct TableEntry *entry;
    HASH_FIND_PTR(table->entries, &key, entry);
    return entry;
}

void *table_get(const Table *table, const void *key)
{
    struct TableEntry *entry = find(table, key);
    return entry ? (void *)entry->value : NULL;
}

void table_put(Table *table, const void *key, const void *value)
{
    struct TableEntry *entry = find(table, key);
    if (!entry) {
        entry = NEW(struct TableEntry, .key = key);
        HASH_ADD_PTR(table->entries, key, entry);
    }
    entry->value = value;
}
