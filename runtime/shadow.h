/* For OMPICC_CHECK: what is known of each byte of mapped data on the cpu module, whose device
 * addresses the host can read. */
#pragma once

#include "present.h"

#include <stdatomic.h>

typedef struct {
    TreeNode node; /* keyed by the start of its red zone */
    uintptr_t zone_end;
    unsigned char *copy;       /* on the device */
    const unsigned char *host; /* the original */
    size_t size;
    unsigned char *states;   /* of each byte */
    unsigned char *snapshot; /* the value that both sides had at the last copy */
    const Block *block;
} Shadow;

/* The unused bytes that a block of this size has on either side. */
size_t shadow_red_zone(size_t size);

/* A block of the pool is new and holds nothing; a global has its initial value. */
void shadow_add(const Block *block);
void shadow_remove(const Block *block);

/* The shadow whose block or red zones hold `address`, or NULL. */
Shadow *shadow_find(uintptr_t address);

/* Changes whenever a shadow comes or goes. */
extern atomic_uint shadow_generation;

void shadow_note_copy(OmpiccAddress address, const void *host, size_t size);
void shadow_note_write(Shadow *shadow, size_t offset, size_t size);

typedef enum { SHADOW_SOUND, SHADOW_NEVER_SET, SHADOW_STALE } ShadowVerdict;
ShadowVerdict shadow_judge_read(const Shadow *shadow, size_t offset, size_t size);
