/* The kernel cache on disk. It is only ever a short cut: whatever is wrong with it, a look-up
 * misses and a store does nothing. */
#pragma once

#include "ompicc/module.h"

typedef struct {
    uint64_t low, high;
} CacheKey;

/* A key starts as the version of ompicc and the kind of entry, and takes in all that matters. */
CacheKey cache_key(const char *kind);
void cache_key_add(CacheKey *key, const void *bytes, size_t size);
void cache_key_add_text(CacheKey *key, const char *text);

/* The bytes are the caller's, to free. */
bool cache_load(CacheKey key, OmpiccBinary *contents);
void cache_store(CacheKey key, const OmpiccBinary *contents);
