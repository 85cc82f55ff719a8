/* Interned names, and tables keyed by an address. Equal names have equal addresses, so a table
 * keyed by interned names is a table of strings. */
#pragma once

#include <stddef.h>

const char *intern(const char *text);
const char *intern_span(const char *start, size_t length);

/* A zeroed table is empty. */
typedef struct {
    struct TableEntry *entries;
} Table;

/* Returns NULL for a key that is absent. */
void *table_get(const Table *table, const void *key);
void table_put(Table *table, const void *key, const void *value);
